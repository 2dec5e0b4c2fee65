#pragma once

#include "model/analysis/FlowGraph.h"

namespace irloom {

struct NaturalLoop {
    BlockIndex header = 0;
    /// 1 for an outermost loop.
    unsigned depth = 1;
    /// Those of its inner loops too.
    BlockSet blocks;
    /// These branch back to the header.
    BlockSet latches;
    /// These are in the loop and may leave it.
    BlockSet exiting;
    /// These are outside, and the loop branches to them.
    BlockSet exits;
};

/// A cycle that can be entered at more than one block, and so is no natural loop.
struct IrreducibleCycle {
    BlockSet entries;
    BlockSet blocks;
};

/// Of the reachable blocks. An outer one comes before those inside it.
std::vector<NaturalLoop> naturalLoops(const FlowGraph& graph);
std::vector<IrreducibleCycle> irreducibleCycles(const FlowGraph& graph);

/// For each of `blockCount` blocks, how many of `loops` hold it.
std::vector<unsigned> loopDepths(const std::vector<NaturalLoop>& loops, std::size_t blockCount);

} // namespace irloom
