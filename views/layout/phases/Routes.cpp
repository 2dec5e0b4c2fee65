#include "views/layout/phases/Routes.h"

namespace irloom::layout {
namespace {

/// For each link, the first from it on that bends or arrives. Many edges share a trunk, and none should walk all of it.
std::vector<Index> nextBends(const Layers& layers) {
    std::vector<Index> bends(layers.links.size());
    for (Index i = 0; i < layers.links.size(); ++i) {
        const Link& link = layers.links[i]; // Its `next` was made before it.
        bends[i] = link.next != none && layers.exitX(link) == layers.entryX(link) ? bends[link.next] : i;
    }
    return bends;
}

void turn(Polyline& points, double y, double x) {
    extend(points, {points.back().x, y});
    extend(points, {x, y});
}

void crossChannel(Polyline& points, const Link& link, double x) {
    if (link.exitY != link.entryY)
        turn(points, link.exitY, link.jogX);
    turn(points, link.entryY, x);
}

Polyline trace(Index first, double startY, const Layers& layers, const std::vector<Index>& bends) {
    Polyline points{{layers.exitX(layers.links[first]), startY}};
    for (Index i = bends[first];; i = bends[layers.links[i].next]) {
        const Link& link = layers.links[i];
        const double top = layers.tops[layers.slots[link.to].rank];
        if (link.entersSide)
            turn(points, top + sideEntryDepth, layers.entryX(link));
        else if (layers.exitX(link) != layers.entryX(link))
            crossChannel(points, link, layers.entryX(link));
        if (link.next != none)
            continue;
        if (!link.entersSide)
            extend(points, {layers.entryX(link), top});
        return points;
    }
}

} // namespace

Drawing traceRoutes(const Graph& graph, const Loops& loops, const Layers& layers) {
    Drawing drawing;
    for (Index node = 0; node < graph.nodes.size(); ++node) {
        const Slot& slot = layers.slots[node];
        drawing.boxes.push_back(Box{0, 0, slot.width, slot.height}.movedTo({slot.left, layers.tops[slot.rank]}));
    }
    const std::vector<Index> bends = nextBends(layers);
    for (Index i = 0; i < graph.edges.size(); ++i) {
        const Edge& edge = graph.edges[i];
        drawing.routes.push_back(
            {trace(layers.firstLink[i], drawing.boxes[edge.from].bottom, layers, bends), loops.isBackEdge(edge)});
    }
    return drawing;
}

} // namespace irloom::layout
