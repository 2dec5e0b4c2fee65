#pragma once

#include "model/core/Snapshot.h"

namespace llvm {
class MDNode;
class ModuleSlotTracker;
class NamedMDNode;
} // namespace llvm

namespace irloom {

// LLVM's printing, with the numbers that the author's text has for `%N`, `@N`, `!N` and `#N`.

/// Its whole definition. It costs as much as the global is long, whatever else the module holds.
std::string spellGlobal(const Snapshot& snapshot, const llvm::GlobalValue& global);

/// A constant or metadata, as an operand, without its type.
std::string spellOperand(const Snapshot& snapshot, const llvm::Value& operand);

/// Each gives what follows the `=` of a definition.
std::string spellType(const Snapshot& snapshot, const llvm::Type& type, bool isAlias);
std::string spellNode(const Snapshot& snapshot, const llvm::MDNode& node);
std::string spellNamedNode(const Snapshot& snapshot, const llvm::NamedMDNode& list);

/// A global as LLVM prints it with these slots, at the same low cost if an `emptyModule` lends it a home meanwhile.
std::string printAlone(const llvm::GlobalValue& global, llvm::ModuleSlotTracker& slots, llvm::Module* emptyModule);

} // namespace irloom
