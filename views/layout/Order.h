#pragma once

#include "views/layout/Layers.h"

namespace irloom::layout {

/// Fills the rows. Unreachable nodes stand on the right, and a loop's climbing trunk just left of its body.
void orderLayers(Layers& layers, const Loops& loops);

} // namespace irloom::layout
