#pragma once

#include "model/analysis/FlowGraph.h"

#include <optional>

namespace irloom {

/// For each block, its parent in a tree.
using BlockTree = std::vector<std::optional<BlockIndex>>;

/// The entry block and unreachable blocks have no parent.
BlockTree dominatorTree(const FlowGraph& graph);
/// A block has no parent if its paths end in different blocks, or in itself. As in LLVM, one block of each endless
/// loop counts as an end.
BlockTree postDominatorTree(const FlowGraph& graph);
/// For each block. That of an unreachable block is empty.
std::vector<BlockSet> dominanceFrontiers(const FlowGraph& graph);

} // namespace irloom
