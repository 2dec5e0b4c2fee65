#pragma once

#include "views/layout/phases/Loops.h"

namespace irloom::layout {

struct Ranking {
    /// Each node's layer.
    std::vector<Index> ranks;
    /// The innermost loop that each stands in: its own or, for a dead end beside a loop, that of its one source.
    std::vector<Index> homes;
};

/// Gives each node the highest layer that is below its predecessors and below all of any loop that it is an exit of.
/// Only where a loop has many dead ends do those stand beside it.
/// None stands above its entry in `leastRanks`, if it has one.
/// Back edges, and edges from unreachable nodes into reachable ones, do not count.
Ranking rankNodes(const Graph& graph, const Loops& loops, const std::vector<Index>& leastRanks = {});

} // namespace irloom::layout
