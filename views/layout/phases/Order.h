#pragma once

#include "views/layout/phases/Layers.h"

namespace irloom::layout {

/// Fills the rows. Unreachable code stands on the right, and a loop's body together, with its back edges at one end.
void orderLayers(Layers& layers, const Loops& loops);

} // namespace irloom::layout
