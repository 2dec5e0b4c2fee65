#pragma once

#include "views/layout/phases/Layers.h"

namespace irloom::layout {

/// Ranks the nodes, builds the layers and orders them. Where edges still cross in a small graph, it also tries other
/// trunks and other ranks, and keeps the best.
Layers untangledLayers(const Graph& graph, const Loops& loops);

} // namespace irloom::layout
