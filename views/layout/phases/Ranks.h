#pragma once

#include "views/layout/phases/Loops.h"

namespace irloom::layout {

/// Each node's layer: the highest that is below its predecessors and below all of any loop that it is an exit of.
/// Back edges, and edges from unreachable nodes into reachable ones, do not count.
std::vector<Index> rankNodes(const Graph& graph, const Loops& loops);

} // namespace irloom::layout
