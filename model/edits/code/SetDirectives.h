#pragma once

#include "model/journal/Edit.h"

namespace irloom {

/// Replaces `Annotations::directives`, such as the pinned runs.
struct SetDirectives {
    std::string name;
    std::vector<std::string> directives;

    std::string label() const { return name; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

} // namespace irloom
