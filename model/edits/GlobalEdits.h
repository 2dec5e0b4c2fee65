#pragma once

#include "model/journal/Edit.h"

namespace irloom {

/// A private constant array of the bytes and a closing zero.
struct AddString {
    /// Bare.
    std::string name;
    std::string bytes;

    std::string label() const { return "Add string"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

} // namespace irloom
