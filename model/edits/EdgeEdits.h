#pragma once

#include "model/journal/Edit.h"

#include <optional>

namespace irloom {

/// Points an edge at a block, and returns that block. Successor 0 of an open block is its open port, which becomes a
/// br. In all edge edits the phi entries follow.
struct SetSuccessor {
    EdgeId edge;
    /// None for a new block.
    BlockId target;
    /// For that new block.
    std::optional<Place> place;

    std::string label() const { return "Connect blocks"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

/// A conditional br becomes a plain one, a switch loses the case, and a block left with no edge is open again.
struct DeleteEdge {
    EdgeId edge;

    std::string label() const { return "Delete edge"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

/// Leads an edge through a block that is open, or that ends in a plain br and that nothing reaches.
/// The phis at the edge's end keep their values.
struct SpliceBlock {
    EdgeId edge;
    BlockId block;

    std::string label() const { return "Splice block into edge"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

} // namespace irloom
