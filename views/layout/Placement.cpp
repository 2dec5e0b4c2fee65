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

Point shiftBetween(const Box& before, const Box& after) {
    return {after.left - before.left, after.top - before.top};
}

/// Takes the edge along if both its ends moved alike. Returns false if they did not.
bool carry(const Edge& edge, const std::vector<Box>& before, const std::vector<Box>& after, Polyline& points) {
    const Point shift = shiftBetween(before[edge.from], after[edge.from]);
    if (shift != shiftBetween(before[edge.to], after[edge.to]))
        return false;
    for (Point& point : points)
        point = {point.x + shift.x, point.y + shift.y};
    return true;
}

/// Returns the boxes that stand somewhere new.
std::vector<Box> moveBoxes(const Graph& graph, std::vector<Box>& boxes) {
    std::vector<Box> arrivals;
    for (Index node = 0; node < graph.nodes.size(); ++node)
        if (const auto& place = graph.nodes[node].place)
            arrivals.push_back(boxes[node] = boxes[node].movedTo(*place));
    for (Index node = 0; node < graph.nodes.size(); ++node) {
        const auto covers = [&](const Box& box) { return box.grown(leastGap).overlaps(boxes[node]); };
        if (!graph.nodes[node].place && std::ranges::any_of(arrivals, covers)) {
            moveToFreeSpace(node, boxes);
            arrivals.push_back(boxes[node]);
        }
    }
    return arrivals;
}

} // namespace

void honourPlaces(const Graph& graph, Drawing& drawing) {
    const std::vector<Box> before = drawing.boxes;
    const std::vector<Box> arrivals = moveBoxes(graph, drawing.boxes);
    Router router(drawing.boxes);
    for (Index i = 0; i < graph.edges.size(); ++i) {
        const Edge& edge = graph.edges[i];
        Polyline& points = drawing.routes[i].points;
        const std::vector<Box>& suspects = before[edge.from] == drawing.boxes[edge.from] ? arrivals : drawing.boxes;
        if (!carry(edge, before, drawing.boxes, points) ||
            std::ranges::any_of(suspects, [&](const Box& box) { return passesThrough(points, box); }))
            points = router.route(edge);
    }
}

std::vector<Index> dragNodes(const Graph& graph, const std::map<Index, Point>& corners, Drawing& drawing) {
    const std::vector<Box> before = drawing.boxes;
    for (const auto& [node, corner] : corners)
        drawing.boxes[node] = drawing.boxes[node].movedTo(corner);
    Router router(drawing.boxes);
    std::vector<Index> changed;
    for (Index i = 0; i < graph.edges.size(); ++i) {
        const Edge& edge = graph.edges[i];
        if (!corners.contains(edge.from) && !corners.contains(edge.to))
            continue;
        if (!carry(edge, before, drawing.boxes, drawing.routes[i].points))
            drawing.routes[i].points = router.route(edge);
        changed.push_back(i);
    }
    return changed;
}

} // namespace irloom::layout
