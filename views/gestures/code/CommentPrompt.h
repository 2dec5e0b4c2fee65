#pragma once

#include "views/gestures/context/CanvasContext.h"

namespace irloom {

/// Opens a popup with the comments above and beside an instruction, a block or a function.
void askForComments(CanvasContext& context, ValueId owner);

} // namespace irloom
