#pragma once

#include "views/layout/Layout.h"

#include <span>

namespace irloom::layout {

/// Moves placed nodes to their places and the nodes that they cover into free space, and routes again the edges
/// that this disturbs. All else stays as it was.
void honourPlaces(const Graph& graph, Drawing& drawing);

/// Routes `edges` again around the drawing's boxes as they now stand: cheap enough for each frame of a drag.
void reroute(const Graph& graph, std::span<const Index> edges, Drawing& drawing);

} // namespace irloom::layout
