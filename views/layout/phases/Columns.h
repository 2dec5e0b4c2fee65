#pragma once

#include "views/layout/phases/Layers.h"

namespace irloom::layout {

/// Sets each slot's `left`, keeping the order of the rows.
void placeColumns(Layers& layers);

} // namespace irloom::layout
