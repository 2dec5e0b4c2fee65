#pragma once

#include "model/journal/Edit.h"

namespace irloom {

/// Every call follows.
struct MoveParameter {
    ArgumentId parameter;
    /// How many places later, or earlier if negative.
    int distance = 0;

    std::string label() const { return "Move parameter"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

/// Of one that the body does not use. Every call follows.
struct RemoveParameter {
    ArgumentId parameter;

    std::string label() const { return "Remove parameter"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

} // namespace irloom
