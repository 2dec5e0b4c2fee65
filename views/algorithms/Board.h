#pragma once

#include "views/algorithms/StateTables.h"

namespace irloom {

/// What stands beside the graph, in the window and on a slide: the pseudocode, the diagram if there is one, and the
/// state.
std::vector<PaintedRow> paintBoard(QPainter& painter, QRectF area, const Moment& moment, const BoardStyle& style,
                                   const StateLayout& layout, int scroll = 0);

/// About how many lines would show all of it.
int linesOfBoard(const algorithms::Trace& trace, const StateLayout& layout);

} // namespace irloom
