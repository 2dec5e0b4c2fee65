#pragma once

#include "model/core/Snapshot.h"

#include <llvm/ADT/Hashing.h>

namespace irloom {

/// One statement as LLVM prints it, with the author's numbers.
struct PrintedStatement {
    TextPart::Kind kind = TextPart::Kind::Head;
    ValueId id;
    /// Tells it from the item's other statements, before and after a change.
    std::uintptr_t identity = 0;
    std::string code;
    /// The printer's `; Function Attrs:` or `; preds =`.
    std::string remark;
    /// Of the types and the opcode.
    llvm::hash_code shape{};
    Comments comments;
    /// Whether its name may be left out: it is unnamed, and has the number that the parser would give it.
    bool hasImpliedName = false;
    /// Of a head: the parameters whose numbers must be written, since they follow a gap.
    std::vector<std::string> statedParameters;

    friend bool operator==(const PrintedStatement&, const PrintedStatement&) = default;
};

/// All that a module says of one item. It is empty if the module has no such thing.
struct PrintedItem {
    std::vector<PrintedStatement> statements;
    /// Of the unnamed locals.
    llvm::DenseMap<std::uint32_t, unsigned> numbers{0};
    std::vector<ValueId> namedLocals;
    /// Of a function: all of it, as `spellGlobal` gave it.
    std::string spelling;
};

PrintedItem printItem(const Snapshot& snapshot, const llvm::GlobalValue& global);

/// Of an item that is no global, by its key and, for a type, by that. Nothing for a kind of item that never changes.
std::optional<PrintedItem> printItem(const Snapshot& snapshot, llvm::StringRef key, llvm::Type* type);

} // namespace irloom
