#pragma once

#include "views/layout/phases/Layers.h"

namespace irloom::layout {

/// How far below a node's top a back edge enters its side.
constexpr double sideEntryDepth = 14;

/// Reads the boxes and routes off the finished layers.
Drawing traceRoutes(const Graph& graph, const Loops& loops, const Layers& layers);

} // namespace irloom::layout
