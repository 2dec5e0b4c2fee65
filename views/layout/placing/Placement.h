#pragma once

#include "views/layout/graph/Graph.h"

#include <map>

namespace irloom::layout {

/// Moves placed nodes to their places and the nodes that they cover into free space, and routes again the edges
/// that this disturbs. All else stays as it was.
void honourPlaces(const Graph& graph, Drawing& drawing);

/// Moves nodes to new top left corners with their own edges, and returns those: cheap enough for each frame of a drag.
std::vector<Index> dragNodes(const Graph& graph, const std::map<Index, Point>& corners, Drawing& drawing);

} // namespace irloom::layout
