#include "views/algorithms/StateLayout.h"

#include <llvm/ADT/STLExtras.h>

#include <map>
#include <numeric>
#include <set>

namespace irloom {

namespace {

using algorithms::RowIndex;
using algorithms::Table;

bool isOnBoard(const Table& table) {
    return !table.rows.empty() && table.shape != Table::Shape::Badges && table.shape != Table::Shape::Strikes;
}

/// `linesOfRows` says how many the rows of a table fill at most.
std::vector<int> linesOfTables(const algorithms::Trace& trace, llvm::function_ref<int(const Table&)> linesOfRows) {
    std::vector<int> lines(trace.tables.size());
    for (const auto [index, table] : llvm::enumerate(trace.tables)) {
        int& place = lines[table.standsInFor.value_or(index)];
        if (isOnBoard(table))
            place = std::max(place, (hasTitleLine(table) ? 1 : 0) + linesOfRows(table));
    }
    return lines;
}

std::vector<int> linesOfWrappedRows(algorithms::TraceCursor& cursor, const BoardStyle& style, double width,
                                    int mostLines) {
    const algorithms::Trace& trace = cursor.trace();
    const QFontMetricsF metrics(style.font());
    std::vector<double> room(trace.rows.size());
    for (const Table& table : llvm::make_filter_range(trace.tables, isOnBoard)) {
        const double labels = labelWidthOf(trace, table, metrics, width);
        for (const RowIndex row : table.rows)
            room[row] = width - labels;
    }
    std::vector<int> lines(trace.rows.size(), 1);
    for (std::size_t step = 0; step < trace.steps.size(); ++step) {
        cursor.seek(step);
        std::set<RowIndex> changed;
        for (const algorithms::WordChange& change : cursor.changes())
            if (room[change.row] > 0 && lines[change.row] < mostLines)
                changed.insert(change.row);
        for (const RowIndex row : changed) {
            int count = 0;
            for (std::size_t word = 0; word < cursor.row(row).size() && count < mostLines; ++count)
                word = endOfLine(cursor, row, word, metrics, room[row]);
            lines[row] = std::max(lines[row], count);
        }
    }
    return lines;
}

} // namespace

int StateLayout::lines() const {
    return std::reduce(linesOfTable.begin(), linesOfTable.end());
}

StateLayout compactLayout(const algorithms::Trace& trace) {
    return {linesOfTables(trace, [](const Table& table) {
        return table.shape == Table::Shape::Reference ? 2 : static_cast<int>(table.rows.size());
    })};
}

StateLayout wrappedLayout(algorithms::TraceCursor cursor, const BoardStyle& style, double width, int mostLines) {
    StateLayout layout{.linesOfRow = linesOfWrappedRows(cursor, style, width, mostLines)};
    const algorithms::Trace& trace = cursor.trace();
    layout.linesOfTable = linesOfTables(trace, [&](const Table& table) {
        int most = 0;
        if (table.shape == Table::Shape::Reference) {
            std::map<ValueId, int> bySubject;
            for (const RowIndex row : table.rows)
                most = std::max(most, bySubject[trace.rows[row].subject] += layout.linesOf(row));
            return most;
        }
        const bool leavesOut = table.shape == Table::Shape::Entries;
        for (std::size_t step = 0; step < (leavesOut ? trace.steps.size() : 1); ++step) {
            cursor.seek(step);
            int lines = 0;
            for (const RowIndex row : table.rows)
                lines += leavesOut && cursor.row(row).empty() ? 0 : layout.linesOf(row);
            most = std::max(most, lines);
        }
        return most;
    });
    return layout;
}

bool hasTitleLine(const Table& table) {
    return table.shape == Table::Shape::Sets || table.shape == Table::Shape::Entries;
}

double labelWidthOf(const algorithms::Trace& trace, const Table& table, const QFontMetricsF& metrics, double width) {
    std::size_t longest = 9;
    for (const RowIndex row : table.rows)
        longest = std::max(longest, trace.rows[row].label.size());
    return std::min(width * 0.42, metrics.horizontalAdvance('0') * (static_cast<double>(longest) + 1.5));
}

QString wordOfRow(const algorithms::TraceCursor& state, RowIndex row, std::size_t index) {
    const std::vector<algorithms::Word>& words = state.row(row);
    return QString::fromStdString(state.trace().words[words[index]]) + (index + 1 < words.size() ? ", " : "");
}

std::size_t endOfLine(const algorithms::TraceCursor& state, RowIndex row, std::size_t first,
                      const QFontMetricsF& metrics, double width) {
    double room = 0.97 * width;
    std::size_t end = first;
    while (end < state.row(row).size() && (room -= metrics.horizontalAdvance(wordOfRow(state, row, end))) >= 0)
        ++end;
    return std::max(end, first + 1);
}

} // namespace irloom
