#pragma once

#include "model/analysis/FlowGraph.h"

namespace irloom {

/// The edges from a block with several edges out to a block with several edges in.
std::vector<FlowEdge> criticalEdges(const FlowGraph& graph);

} // namespace irloom
