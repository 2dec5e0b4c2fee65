#pragma once

#include "views/algorithms/StateTables.h"

namespace irloom {

/// What stands beside the graph, in the window and on a slide: the pseudocode, the diagram if there is one, and the
/// state.
std::vector<PaintedRow> paintBoard(QPainter& painter, QRectF area, const Moment& moment, const BoardStyle& style,
                                   int scroll = 0);

} // namespace irloom
