#pragma once

#include "views/algorithms/Moment.h"

#include <QPainter>

namespace irloom {

struct PaintedRow {
    QRectF area;
    algorithms::RowIndex row = 0;
};

/// How many lines the tables could fill at some step.
int linesOfState(const algorithms::Trace& trace);
/// Each table has the same place at every step. One with more rows than lines shows the page that the step is about,
/// moved by `scroll` rows.
std::vector<PaintedRow> paintState(QPainter& painter, const QRectF& area, const Moment& moment, const BoardStyle& style,
                                   int scroll);

} // namespace irloom
