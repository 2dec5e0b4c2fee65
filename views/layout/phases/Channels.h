#pragma once

#include "views/layout/phases/Layers.h"

namespace irloom::layout {

/// Chooses where each link enters its node and which track it takes, and from that the `tops` of the layers.
void placeChannels(Layers& layers);

/// Where on the top of a node of `width` an edge should arrive that comes from `x`, both from its left side:
/// straight below if it can.
double preferredEntry(double x, double width);

} // namespace irloom::layout
