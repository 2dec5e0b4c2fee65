#include "views/layout/Placement.h"

#include "views/layout/Router.h"

#include <algorithm>

namespace irloom::layout {
namespace {

/// Room for an edge to pass between two boxes.
constexpr double leastGap = 14;
constexpr double freeMargin = 24;

/// Slides a node to the right until nothing is in its way.
void moveToFreeSpace(Index node, std::vector<Box>& boxes) {
    Box& box = boxes[node];
    const auto inTheWay = [&](const Box& other) { return &other != &box && other.grown(freeMargin).overlaps(box); };
    for (auto other = std::ranges::find_if(boxes, inTheWay); other != boxes.end();
         other = std::ranges::find_if(boxes, inTheWay))
        box = box.movedTo({other->right + (2 * freeMargin), box.top});
}

} // namespace

void honourPlaces(const Graph& graph, Drawing& drawing) {
    std::vector<bool> moved(graph.nodes.size());
    std::vector<Box> arrivals;
    for (Index node = 0; node < graph.nodes.size(); ++node) {
        if (const auto& place = graph.nodes[node].place) {
            arrivals.push_back(drawing.boxes[node] = drawing.boxes[node].movedTo(*place));
            moved[node] = true;
        }
    }
    for (Index node = 0; node < graph.nodes.size(); ++node) {
        const auto covers = [&](const Box& box) { return box.grown(leastGap).overlaps(drawing.boxes[node]); };
        if (!moved[node] && std::ranges::any_of(arrivals, covers)) {
            moveToFreeSpace(node, drawing.boxes);
            arrivals.push_back(drawing.boxes[node]);
            moved[node] = true;
        }
    }
    std::vector<Index> disturbed;
    for (Index i = 0; i < graph.edges.size(); ++i) {
        const auto blocks = [&](const Box& box) { return passesThrough(drawing.routes[i].points, box); };
        if (moved[graph.edges[i].from] || moved[graph.edges[i].to] || std::ranges::any_of(arrivals, blocks))
            disturbed.push_back(i);
    }
    reroute(graph, disturbed, drawing);
}

void reroute(const Graph& graph, std::span<const Index> edges, Drawing& drawing) {
    Router router(drawing.boxes);
    for (const Index edge : edges)
        drawing.routes[edge].points = router.route(graph.edges[edge]);
}

} // namespace irloom::layout
