#include "views/layout/Parts.h"

#include "views/layout/graph/DisjointSets.h"

#include <algorithm>
#include <cmath>

namespace irloom::layout {
namespace {

constexpr double partGap = 56;
constexpr double leastColumnHeight = 600;

Box boundsOf(const Drawing& drawing) {
    Box bounds = drawing.boxes.front();
    for (const Box& box : drawing.boxes)
        bounds = bounds.united(box);
    for (const Route& route : drawing.routes)
        for (const Point point : route.points)
            bounds = bounds.united(Box::spanning(point, point));
    return bounds;
}

void copyShifted(const Part& part, Point shift, Drawing& whole) {
    for (Index i = 0; i < part.nodes.size(); ++i) {
        const Box& box = part.drawing.boxes[i];
        whole.boxes[part.nodes[i]] = box.movedTo({box.left + shift.x, box.top + shift.y});
    }
    for (Index i = 0; i < part.edges.size(); ++i) {
        Route& route = whole.routes[part.edges[i]] = part.drawing.routes[i];
        for (Point& point : route.points)
            point = {point.x + shift.x, point.y + shift.y};
    }
}

void setAside(const std::vector<Part>& parts, const Box& main, Drawing& whole) {
    Point corner{main.right + partGap, 0};
    double columnRight = corner.x;
    for (Index i = 1; i < parts.size(); ++i) {
        if (corner.y > std::max(main.bottom, leastColumnHeight))
            corner = {columnRight + partGap, 0};
        const Box bounds = boundsOf(parts[i].drawing);
        copyShifted(parts[i], {corner.x - bounds.left, corner.y - bounds.top}, whole);
        if (std::ranges::all_of(parts[i].graph.nodes, [](const Node& node) { return node.place.has_value(); }))
            continue; // It is about to move away, and needs no room here.
        columnRight = std::max(columnRight, corner.x + bounds.width());
        corner.y += bounds.height() + partGap;
    }
}

} // namespace

std::vector<Part> splitIntoParts(const Graph& graph) {
    DisjointSets sets(graph.nodes.size());
    for (const Edge& edge : graph.edges) {
        const Index a = sets.find(edge.from);
        const Index b = sets.find(edge.to);
        sets.mergeInto(std::min(a, b), std::max(a, b));
    }
    std::vector<Part> parts;
    std::vector<Index> partOf(graph.nodes.size());
    std::vector<Index> local(graph.nodes.size());
    for (Index node = 0; node < graph.nodes.size(); ++node) {
        const Index first = sets.find(node);
        partOf[node] = first == node ? parts.size() : partOf[first];
        Part& part = first == node ? parts.emplace_back() : parts[partOf[node]];
        local[node] = part.nodes.size();
        part.nodes.push_back(node);
        part.graph.nodes.push_back(graph.nodes[node]);
    }
    for (Index i = 0; i < graph.edges.size(); ++i) {
        const Edge& edge = graph.edges[i];
        Part& part = parts[partOf[edge.from]];
        part.edges.push_back(i);
        part.graph.edges.push_back({local[edge.from], local[edge.to], edge.port});
    }
    return parts;
}

Drawing joinParts(const Graph& graph, const std::vector<Part>& parts) {
    Drawing whole{std::vector<Box>(graph.nodes.size()), std::vector<Route>(graph.edges.size())};
    if (parts.empty())
        return whole;
    const Box& entry = parts.front().drawing.boxes.front();
    const Point shift{-std::round(entry.centreX()), -entry.top};
    copyShifted(parts.front(), shift, whole);
    const Box main = boundsOf(parts.front().drawing);
    setAside(parts, main.movedTo({main.left + shift.x, main.top + shift.y}), whole);
    return whole;
}

} // namespace irloom::layout
