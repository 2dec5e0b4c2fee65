#pragma once

#include "views/algorithms/StateLayout.h"

#include <QPainter>

namespace irloom {

struct PaintedRow {
    QRectF area;
    algorithms::RowIndex row = 0;
    /// Whether some of its words are left out.
    bool isCut = false;
};

/// Each table has the same place at every step. One with more rows than lines shows the page that the step is about,
/// moved by `scroll` rows.
std::vector<PaintedRow> paintState(QPainter& painter, const QRectF& area, const Moment& moment, const BoardStyle& style,
                                   const StateLayout& layout, int scroll);

} // namespace irloom
