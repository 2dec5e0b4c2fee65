#pragma once

#include "model/journal/Edit.h"

namespace irloom {

/// Of a global, an argument, a block or a result.
struct Rename {
    ValueId value;
    /// As the user wrote it, with or without sigil and quotes. Empty leaves a local unnamed.
    std::string name;

    std::string label() const { return "Rename"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

/// Deletes instructions, blocks, functions and globals. Their uses become holes, the edges to a block go with it,
/// and a block that loses its terminator is open again.
struct Delete {
    std::vector<ValueId> values;

    std::string label() const { return "Delete"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

} // namespace irloom
