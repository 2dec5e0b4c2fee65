#pragma once

#include "views/layout/phases/Layers.h"

namespace irloom::layout {

/// Makes one trunk of those that run side by side down to one node. The rows must be in order, and stay so.
void bundleTrunks(Layers& layers);

} // namespace irloom::layout
