#pragma once

#include "views/gestures/context/CanvasContext.h"

namespace irloom {

/// Up and down step through a block's header and lines and then follow the flow; left and right go to the next block.
void moveSelection(CanvasContext& context, Qt::ArrowType direction);
/// Selects the current block's first edge, or the one after the selected edge.
void selectNextEdge(CanvasContext& context);
/// Moves the selected line one up or down, or the selected blocks a step.
void nudge(CanvasContext& context, Qt::ArrowType direction);

} // namespace irloom
