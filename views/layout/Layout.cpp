#include "views/layout/Layout.h"

#include "views/layout/Parts.h"
#include "views/layout/phases/Channels.h"
#include "views/layout/phases/Columns.h"
#include "views/layout/phases/Lanes.h"
#include "views/layout/phases/Routes.h"
#include "views/layout/phases/Untangling.h"
#include "views/layout/placing/Placement.h"

namespace irloom::layout {
namespace {

Drawing layOutConnected(const Graph& graph) {
    const Loops loops(graph);
    Layers layers = untangledLayers(graph, loops);
    placeColumns(layers);
    placeLanes(layers);
    placeChannels(layers);
    return traceRoutes(graph, loops, layers);
}

} // namespace

Drawing layOut(const Graph& graph) {
    std::vector<Part> parts = splitIntoParts(graph);
    for (Part& part : parts)
        part.drawing = layOutConnected(part.graph);
    Drawing drawing = joinParts(graph, parts);
    honourPlaces(graph, drawing);
    return drawing;
}

} // namespace irloom::layout
