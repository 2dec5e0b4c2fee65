#pragma once

#include "views/algorithms/Moment.h"

#include <QFontMetricsF>

namespace irloom {

/// How many lines the parts of the state want. It holds for every step, so that they stand still.
struct StateLayout {
    std::vector<int> linesOfTable;
    /// Empty if each has one.
    std::vector<int> linesOfRow;

    int lines() const;
    int linesOf(algorithms::RowIndex row) const { return linesOfRow.empty() ? 1 : linesOfRow[row]; }
};

/// A line for each row, for where a tooltip has the rest.
StateLayout compactLayout(const algorithms::Trace& trace);
/// As many lines as a row ever fills at that width, up to `mostLines`. It plays the whole trace.
StateLayout wrappedLayout(algorithms::TraceCursor cursor, const BoardStyle& style, double width, int mostLines);

bool hasTitleLine(const algorithms::Table& table);
/// The part of a line of that width that is for the labels of the table's rows.
double labelWidthOf(const algorithms::Trace& trace, const algorithms::Table& table, const QFontMetricsF& metrics,
                    double width);
/// With its comma.
QString wordOfRow(const algorithms::TraceCursor& state, algorithms::RowIndex row, std::size_t index);
/// Where a line of a row's words ends that starts with `first`. It has at least one.
std::size_t endOfLine(const algorithms::TraceCursor& state, algorithms::RowIndex row, std::size_t first,
                      const QFontMetricsF& metrics, double width);

} // namespace irloom
