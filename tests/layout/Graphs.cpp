#include "tests/layout/Graphs.h"

#include <rapidcheck.h>

#include <algorithm>
#include <cmath>

namespace irloom::layout {
namespace {

Index below(Index limit) {
    return *rc::gen::resize(100, rc::gen::inRange<Index>(0, limit));
}

Graph sized(const Successors& successors, const std::function<Node()>& nextNode) {
    Graph graph;
    for (Index node = 0; node < successors.size(); ++node) {
        const auto ports = static_cast<double>(successors[node].size());
        double& width = graph.nodes.emplace_back(nextNode()).width;
        width = std::max(width, 24 * (ports + 1));
        double port = 0;
        for (const Index target : successors[node])
            graph.edges.push_back({node, target, std::floor(width * ++port / (ports + 1))});
    }
    return graph;
}

Successors arbitrary(Index count) {
    Successors successors(count);
    for (auto& targets : successors)
        for (int left = *rc::gen::element(0, 1, 1, 2, 2, 4); left > 0; --left)
            targets.push_back(below(count));
    return successors;
}

/// Grows by turning a node into a sequence, an if, a loop or an early jump.
Successors structured(Index count) {
    Successors successors(1);
    while (successors.size() < count) {
        const Index node = below(successors.size());
        const Index rest = successors.size();
        const Index body = rest + 1;
        const std::vector<Index> targets = successors[node];
        successors.push_back(targets);
        successors.push_back({*rc::gen::element(rest, node)});
        successors[node] = *rc::gen::elementOf(Successors{{body, rest}, {rest, body}, {body, rest, below(rest)}});
        if (below(3) == 0) {
            successors[node] = {body};
            successors[body] = {rest};
        }
    }
    return successors;
}

/// Whether two segments are parallel, and too near to tell apart over some length.
bool runAlong(const Box& a, const Box& b) {
    constexpr double near = 3;
    if (a.width() == 0 && b.width() == 0)
        return std::abs(a.left - b.left) < near && a.top < b.bottom && b.top < a.bottom;
    return a.height() == 0 && b.height() == 0 && std::abs(a.top - b.top) < near && a.left < b.right && b.left < a.right;
}

bool shareATrack(const Polyline& a, const Polyline& b) {
    for (Index i = 1; i < a.size(); ++i)
        for (Index k = 1; k < b.size(); ++k)
            if (runAlong(Box::spanning(a[i - 1], a[i]), Box::spanning(b[k - 1], b[k])))
                return true;
    return false;
}

} // namespace

Graph graphOf(const Successors& successors) {
    return sized(successors, [] { return Node{200, 60}; });
}

Successors randomSuccessors() {
    const Index count = 1 + below(40);
    return below(2) == 0 ? arbitrary(count) : structured(count);
}

Graph withRandomSizes(const Successors& successors) {
    return sized(successors,
                 [] { return Node{200 + static_cast<double>(below(300)), 40 + static_cast<double>(below(200))}; });
}

// Boxes of one size make ports and entries meet at the same x far more often.
Graph randomGraph() {
    return below(3) == 0 ? graphOf(randomSuccessors()) : withRandomSizes(randomSuccessors());
}

std::vector<bool> reachableFrom(const Graph& graph, Index start, std::optional<Index> avoided) {
    std::vector<bool> reached(graph.nodes.size());
    reached[start] = start != avoided;
    for (bool grew = true; std::exchange(grew, false);)
        for (const Edge& edge : graph.edges)
            if (reached[edge.from] && !reached[edge.to] && edge.to != avoided)
                reached[edge.to] = grew = true;
    return reached;
}

void assertSound(const Graph& graph, const Drawing& drawing) {
    for (Index a = 0; a < drawing.boxes.size(); ++a)
        for (Index b = 0; b < a; ++b)
            RC_ASSERT(!drawing.boxes[a].overlaps(drawing.boxes[b]));
    for (Index i = 0; i < graph.edges.size(); ++i) {
        const Edge& edge = graph.edges[i];
        const Polyline& points = drawing.routes[i].points;
        const Box& from = drawing.boxes[edge.from];
        RC_ASSERT((points.front() == Point{from.left + edge.port, from.bottom}));
        RC_ASSERT(drawing.boxes[edge.to].grown(1).overlaps(Box::spanning(points.back(), points.back())));
        for (Index k = 1; k < points.size(); ++k)
            RC_ASSERT((points[k].x == points[k - 1].x) != (points[k].y == points[k - 1].y));
        RC_ASSERT(std::ranges::none_of(drawing.boxes, [&](const Box& box) { return passesThrough(points, box); }));
    }
}

void assertNoSharedTrack(const Graph& graph, const Drawing& drawing) {
    for (Index a = 0; a < graph.edges.size(); ++a)
        for (Index b = 0; b < a; ++b)
            if (graph.edges[a].to != graph.edges[b].to)
                RC_ASSERT(!shareATrack(drawing.routes[a].points, drawing.routes[b].points));
}

} // namespace irloom::layout
