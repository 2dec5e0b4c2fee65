#pragma once

#include "views/algorithms/Moment.h"

#include <QPainter>

namespace irloom {

/// The dominator tree, the interference graph or the intervals. Of one that is too large to read, it paints the part
/// around the step, and says so.
void paintDiagram(QPainter& painter, const QRectF& area, const Moment& moment, const BoardStyle& style);

} // namespace irloom
