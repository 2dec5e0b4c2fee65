#pragma once

#include "views/layout/phases/Layers.h"

namespace irloom::layout {

/// Sets `left` for the slots in lanes, once all others have theirs. Trunks climb left of the drawing and descend right
/// of it, the shorter ones nearer.
void placeLanes(Layers& layers);

} // namespace irloom::layout
