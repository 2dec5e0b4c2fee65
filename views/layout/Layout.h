#pragma once

#include "views/layout/Geometry.h"

#include <cstddef>
#include <optional>
#include <vector>

namespace irloom::layout {

using Index = std::size_t;

struct Node {
    double width = 0;
    double height = 0;
    /// The top left corner, if the user chose it.
    std::optional<Point> place;
};

struct Edge {
    Index from = 0;
    Index to = 0;
    /// Where the edge leaves the bottom of `from`, measured from its left side.
    double port = 0;
};

/// Node 0 is the entry. A node's edges are listed in the order of its ports.
struct Graph {
    std::vector<Node> nodes;
    std::vector<Edge> edges;
};

struct Route {
    /// From the port to the border of the target.
    Polyline points;
    bool closesLoop = false;
};

/// Parallel to the graph's nodes and edges. Unless it was placed, the middle of the entry's top is the origin.
struct Drawing {
    std::vector<Box> boxes;
    std::vector<Route> routes;
};

/// A layered drawing, the same for the same graph. Each connected part goes through these phases, one a file:
///
/// 1. Loops: a depth-first search finds the back edges and how loops nest.
/// 2. Ranks: each node gets a layer, below its predecessors and below the loops that it leaves.
/// 3. Layers: edges that skip layers or climb join one trunk per target, which takes a slot in each layer.
/// 4. Order: layers are sorted (Rows) to avoid Crossings. Sizes play no part, so editing a line reorders nothing.
/// 5. Columns: straight runs are tied together and pulled towards their neighbours, which gives x.
/// 6. Channels: horizontal segments get Tracks between the layers, which gives y.
/// 7. Routes: edges are traced along their links.
///
/// Parts without the entry are then set aside, and Placement moves what the user placed and routes around it.
Drawing layOut(const Graph& graph);

} // namespace irloom::layout
