#pragma once

#include "views/layout/graph/Geometry.h"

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

} // namespace irloom::layout
