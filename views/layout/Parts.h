#pragma once

#include "views/layout/graph/Graph.h"

namespace irloom::layout {

/// Nodes that edges connect, whatever their direction, as a graph of their own.
struct Part {
    Graph graph;
    /// For each node and edge, its index in the whole graph.
    std::vector<Index> nodes;
    std::vector<Index> edges;
    Drawing drawing;
};

/// The entry's part comes first.
std::vector<Part> splitIntoParts(const Graph& graph);

/// Puts the entry at the origin and stacks the other parts in columns on the right.
Drawing joinParts(const Graph& graph, const std::vector<Part>& parts);

} // namespace irloom::layout
