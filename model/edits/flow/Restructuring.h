#pragma once

#include "model/journal/Edit.h"

namespace irloom {

/// Moves an instruction and all below it to a new block, which the old one branches to. Returns the new block.
struct SplitBlock {
    InstructionId first;
    /// A number is added if it is taken.
    std::string name = "rest";

    std::string label() const { return "Split block"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

/// Takes in the block that this one branches to, if there is no other way into that.
struct MergeBlock {
    BlockId block;

    std::string label() const { return "Merge blocks"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

/// A copy that nothing reaches yet, and that leads where the original does.
struct DuplicateBlock {
    BlockId block;

    std::string label() const { return "Duplicate block"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

/// Puts a new block on an edge.
struct SplitEdge {
    EdgeId edge;

    std::string label() const { return "Split edge"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

/// Changes a block's place in the file. The first block is the entry.
struct ReorderBlock {
    BlockId block;
    /// Counted from 0.
    std::size_t index = 0;

    std::string label() const { return index == 0 ? "Make entry block" : "Reorder block"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

} // namespace irloom
