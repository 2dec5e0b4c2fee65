#include "views/layout/placing/Placement.h"

#include "views/layout/placing/Router.h"

#include <algorithm>

namespace irloom::layout {
namespace {

/// Room for an edge to pass between two boxes.
constexpr double leastGap = 32;
constexpr double freeMargin = 40;
constexpr int searchesPerLayout = 48;
constexpr int searchesPerFrame = 2;
/// How far around its ends a dragged edge minds the others.
constexpr double dragReach = 120;

/// Slides a node to the right until nothing is in its way.
void moveToFreeSpace(Index node, std::vector<Box>& boxes) {
    Box& box = boxes[node];
    const auto inTheWay = [&](const Box& other) { return &other != &box && other.grown(freeMargin).overlaps(box); };
    for (auto other = std::ranges::find_if(boxes, inTheWay); other != boxes.end();
         other = std::ranges::find_if(boxes, inTheWay))
        box = box.movedTo({other->right + freeMargin + 1, box.top});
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

/// Carries and keeps the routes that can stay as they are, and returns the other edges.
std::vector<Index> keepRoutes(const Graph& graph, const std::vector<Box>& before, const std::vector<Box>& arrivals,
                              Drawing& drawing, Router& router) {
    std::vector<Index> disturbed;
    for (Index i = 0; i < graph.edges.size(); ++i) {
        const Edge& edge = graph.edges[i];
        Polyline& points = drawing.routes[i].points;
        const std::vector<Box>& suspects = before[edge.from] == drawing.boxes[edge.from] ? arrivals : drawing.boxes;
        if (carry(edge, before, drawing.boxes, points) && router.isFree(edge, points) &&
            std::ranges::none_of(suspects, [&](const Box& box) { return passesThrough(points, box); }))
            router.keep(edge, points);
        else
            disturbed.push_back(i);
    }
    return disturbed;
}

/// Tells the router of the routes that stay near the `loose` ones.
void keepNearby(const Graph& graph, const std::vector<Index>& loose, const Drawing& drawing, Router& router) {
    Box area = drawing.boxes[graph.edges[loose.front()].from];
    for (const Index i : loose)
        area = area.united(drawing.boxes[graph.edges[i].from]).united(drawing.boxes[graph.edges[i].to]);
    area = area.grown(dragReach);
    for (Index i = 0; i < graph.edges.size(); ++i)
        if (passesThrough(drawing.routes[i].points, area) && !std::ranges::binary_search(loose, i))
            router.keep(graph.edges[i], drawing.routes[i].points);
}

} // namespace

void honourPlaces(const Graph& graph, Drawing& drawing) {
    const std::vector<Box> before = drawing.boxes;
    const std::vector<Box> arrivals = moveBoxes(graph, drawing.boxes);
    if (arrivals.empty())
        return;
    Router router(drawing.boxes, searchesPerLayout);
    for (const Edge& edge : graph.edges)
        router.reservePort(edge);
    for (const Index i : keepRoutes(graph, before, arrivals, drawing, router))
        drawing.routes[i].points = router.route(graph.edges[i]);
}

std::vector<Index> dragNodes(const Graph& graph, const std::map<Index, Point>& corners, Drawing& drawing) {
    const std::vector<Box> before = drawing.boxes;
    for (const auto& [node, corner] : corners)
        drawing.boxes[node] = drawing.boxes[node].movedTo(corner);
    std::vector<Index> changed;
    std::vector<Index> loose;
    for (Index i = 0; i < graph.edges.size(); ++i) {
        const Edge& edge = graph.edges[i];
        if (!corners.contains(edge.from) && !corners.contains(edge.to))
            continue;
        changed.push_back(i);
        if (!carry(edge, before, drawing.boxes, drawing.routes[i].points))
            loose.push_back(i);
    }
    Router router(drawing.boxes, searchesPerFrame);
    if (!loose.empty())
        keepNearby(graph, loose, drawing, router);
    for (const Index i : loose)
        drawing.routes[i].points = router.route(graph.edges[i]);
    return changed;
}

} // namespace irloom::layout
