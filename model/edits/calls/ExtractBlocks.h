#pragma once

#include "model/journal/Edit.h"

namespace irloom {

/// Moves blocks that have one way in to a new internal function, and calls that in their place. What they use becomes
/// its parameters, and what they give comes back through pointers. Returns the call. Only `perform` looks at the code.
struct ExtractBlocks {
    std::vector<BlockId> blocks;
    /// Bare.
    std::string name;

    std::string label() const { return "Extract function"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

} // namespace irloom
