#pragma once

#include "model/journal/Edit.h"

namespace irloom {

/// Replaces the comments on an instruction, a block or a global. Each is one line, and gets a `;` if it has none.
struct SetComments {
    ValueId owner;
    std::vector<std::string> above;
    std::string beside;

    std::string label() const { return "Edit comment"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

} // namespace irloom
