#pragma once

#include "model/journal/Edit.h"

namespace irloom {

/// Either may be empty, for this machine's triple, and for the layout that goes with the triple.
struct SetTarget {
    std::string triple;
    std::string dataLayout;

    std::string label() const { return "Change target"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

} // namespace irloom
