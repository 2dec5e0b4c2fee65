#pragma once

#include "views/gestures/CanvasActions.h"

namespace irloom {

/// What a command of the canvas cannot do without. It completes "needs …".
QString needOf(CanvasActions::Command command);

} // namespace irloom
