#pragma once

#include "codegen/common/builder/Script.h"

#include <llvm/IR/Instruction.h>

namespace irloom::cpp {

/// The builder's call that makes an instruction, and what must be said after it.
struct Creation {
    /// The class that `expression` points to.
    std::string pointee;
    std::string expression;
    Pieces amendments;
};

/// `variable` is what the amendments call the instruction. A phi is made with no entries.
Creation spellCreation(Script& script, const llvm::Instruction& instruction, const std::string& variable,
                       llvm::function_ref<std::string(const llvm::Use&)> spellOperand);

/// `variable->`, cast first if it points to a mere `Value`.
std::string asInstruction(const Creation& creation, const std::string& variable);

/// The statements for what the call left out: flags, orderings, attributes and metadata.
Pieces spellProperties(Script& script, const llvm::Instruction& instruction, const Creation& creation,
                       const std::string& variable);

std::string spellOrdering(llvm::AtomicOrdering ordering);
/// Empty for the system's scope, which is the default.
std::string spellScope(const llvm::Instruction& instruction);

} // namespace irloom::cpp
