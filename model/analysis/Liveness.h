#pragma once

#include "model/analysis/FlowGraph.h"

#include <llvm/ADT/BitVector.h>

namespace irloom {

/// A value is live where some path leads on to a use of it without passing its definition. A phi uses its operand at
/// the end of the matching predecessor, and its result is not live-in to its own block.
struct Liveness {
    /// The arguments and results that may be live between blocks, in function order.
    std::vector<const llvm::Value*> values;
    /// For each block, a bit for each of `values`.
    std::vector<llvm::BitVector> in;
    std::vector<llvm::BitVector> out;
};

Liveness liveness(const FlowGraph& graph);
/// What `Liveness::values` holds.
std::vector<const llvm::Value*> valuesAcrossBlocks(const llvm::Function& function);

} // namespace irloom
