#include "views/algorithms/StateTables.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

namespace irloom {

namespace {

using algorithms::RowIndex;
using algorithms::Word;
using StateTable = algorithms::Table;
using TableShape = algorithms::Table::Shape;

/// A line for each table in turn, for as long as it wants one.
std::vector<int> shareLines(const std::vector<int>& wanted, int lines) {
    std::vector<int> shares(wanted.size());
    for (int before = 0; std::exchange(before, lines) != lines;) {
        for (const auto [most, share] : llvm::zip(wanted, shares)) {
            if (lines > 0 && share < most) {
                ++share;
                --lines;
            }
        }
    }
    return shares;
}

const StateTable& tableAt(algorithms::TableIndex place, const Moment& moment) {
    const auto holdsAnything = [&](RowIndex row) { return !moment.state.row(row).empty(); };
    for (const StateTable& table : moment.trace().tables)
        if (table.standsInFor == place && llvm::any_of(table.rows, holdsAnything))
            return table;
    return moment.trace().tables[place];
}

class StatePainter {
public:
    StatePainter(QPainter& painter, const Moment& moment, const BoardStyle& style, const StateLayout& layout)
        : m_painter(painter), m_moment(moment), m_style(style), m_layout(layout), m_theme(style.theme),
          m_metrics(style.font()) {
        if (moment.isGuessing)
            return;
        for (const algorithms::WordChange& change : moment.state.changes()) {
            m_changed.insert(change.row);
            if (change.enters)
                m_entered.insert({change.row, change.word});
        }
    }

    void paint(const StateTable& table, QRectF line, int lines, int scroll) {
        std::vector<RowIndex> rows = table.rows;
        std::erase_if(rows, [&](RowIndex row) {
            return table.shape == TableShape::Reference
                       ? !isAboutSubject(row)
                       : table.shape == TableShape::Entries && m_moment.state.row(row).empty();
        });
        const bool isTitled = hasTitleLine(table) && lines > 1;
        const int room = lines - (isTitled ? 1 : 0);
        const int count = static_cast<int>(rows.size());
        const auto [first, end] = pageOf(rows, room, scroll);
        if (isTitled) {
            paintTitle(line, QString::fromStdString(table.title),
                       end - first < count ? QObject::tr("%1–%2 of %3").arg(first + 1).arg(end).arg(count) : QString());
            line.translate(0, line.height());
        }
        const double labelWidth = labelWidthOf(m_moment.trace(), table, m_metrics, line.width());
        for (int index = first; index < end; ++index) {
            const int height = std::min(room, m_layout.linesOf(rows[index]));
            paintRow(table.shape, rows[index], line, height, labelWidth);
            line.translate(0, height * line.height());
        }
    }

    std::vector<PaintedRow> painted;

private:
    bool isAboutSubject(RowIndex row) const {
        return m_moment.step().subject && m_moment.trace().rows[row].subject == m_moment.step().subject;
    }

    int anchorIn(const std::vector<RowIndex>& rows) const {
        auto found = llvm::find_if(rows, [&](RowIndex row) { return m_changed.contains(row); });
        if (found == rows.end())
            found = llvm::find_if(rows, [&](RowIndex row) { return isAboutSubject(row); });
        return found == rows.end() ? 0 : static_cast<int>(found - rows.begin());
    }

    /// The first and the end of the rows to show in that many lines.
    std::pair<int, int> pageOf(const std::vector<RowIndex>& rows, int room, int scroll) const {
        const int count = static_cast<int>(rows.size());
        const auto pageFrom = [&](int index, int direction) {
            for (int left = room; index >= 0 && index < count; index += direction) {
                left -= std::min(room, m_layout.linesOf(rows[index]));
                if (left < 0)
                    break;
            }
            return index;
        };
        int first = 0;
        for (const int anchor = anchorIn(rows); count > 0 && pageFrom(first, 1) <= anchor;)
            first = pageFrom(first, 1);
        first = std::clamp(first + scroll, 0, pageFrom(count - 1, -1) + 1);
        return {first, pageFrom(first, 1)};
    }

    void paintTitle(const QRectF& line, const QString& title, const QString& part) {
        m_painter.setFont(m_style.font(true));
        m_painter.setPen(m_theme.mutedText);
        m_painter.drawText(line, Qt::AlignVCenter, title);
        m_painter.setFont(m_style.font());
        m_painter.drawText(line, Qt::AlignVCenter | Qt::AlignRight, part);
        m_painter.setPen(m_theme.border);
        m_painter.drawLine(line.topLeft(), line.topRight());
    }

    void paintRow(TableShape shape, RowIndex row, const QRectF& line, int lines, double labelWidth) {
        painted.push_back({line.adjusted(0, 0, 0, (lines - 1) * line.height()), row});
        const bool isList = shape == TableShape::Queue || shape == TableShape::Stack;
        if (!isList && shape != TableShape::Reference && m_moment.state.index() > 0 && m_changed.contains(row))
            m_painter.fillRect(painted.back().area, m_theme.selection);
        m_painter.setFont(m_style.font(isList));
        m_painter.setPen(m_theme.mutedText);
        m_painter.drawText(line, Qt::AlignVCenter,
                           m_metrics.elidedText(QString::fromStdString(m_moment.trace().rows[row].label),
                                                Qt::ElideMiddle, labelWidth - 4));
        QRectF rest = line.adjusted(labelWidth, 0, 0, 0);
        m_painter.setFont(m_style.font());
        const std::size_t count = m_moment.state.row(row).size();
        if (count == 0)
            m_painter.drawText(rest, Qt::AlignVCenter, "∅");
        for (std::size_t from = 0; from < count; rest.translate(0, rest.height())) {
            const std::size_t to = --lines > 0 ? endOfLine(m_moment.state, row, from, m_metrics, rest.width()) : count;
            paintWords(shape, row, std::exchange(from, to), to, rest);
        }
    }

    QString wordAt(RowIndex row, std::size_t index) const { return wordOfRow(m_moment.state, row, index); }
    bool isNew(RowIndex row, Word word) const { return m_moment.state.index() > 0 && m_entered.contains({row, word}); }

    /// Of the words from `from` up to `to`, as many as fit around the one that matters most, in smaller type if that
    /// helps.
    void paintWords(TableShape shape, RowIndex row, std::size_t from, std::size_t to, QRectF rest) {
        const std::vector<Word>& words = m_moment.state.row(row);
        double needed = 0;
        for (std::size_t index = from; index < to && needed < 2 * rest.width(); ++index)
            needed += m_metrics.horizontalAdvance(wordAt(row, index));
        const BoardStyle style{m_theme,
                               static_cast<int>(m_style.pixels * std::clamp(0.97 * rest.width() / needed, 0.8, 1.0))};
        const QFontMetricsF metrics(style.font());
        const auto widthAt = [&](std::size_t index) { return metrics.horizontalAdvance(wordAt(row, index)); };

        std::size_t first = shape == TableShape::Stack || shape == TableShape::Entries ? to - 1 : from;
        for (std::size_t index = to; shape == TableShape::Sets && index-- > from;)
            first = isNew(row, words[index]) ? index : first;
        std::size_t end = first + 1;
        const bool fits = needed * style.pixels / m_style.pixels < 0.99 * rest.width();
        double room = fits ? 2 * rest.width() : rest.width() - metrics.horizontalAdvance("… +99") - widthAt(first);
        for (; end < to && widthAt(end) <= room; ++end)
            room -= widthAt(end);
        for (; first > from && widthAt(first - 1) <= room; --first)
            room -= widthAt(first - 1);

        const auto write = [&](const QString& text, const QColor& ink, bool isBold) {
            m_painter.setFont(style.font(isBold));
            m_painter.setPen(ink);
            m_painter.drawText(rest, Qt::AlignVCenter, text);
            rest.setLeft(std::min(rest.right(), rest.left() + metrics.horizontalAdvance(text)));
        };
        painted.back().isCut |= first > from || end < to;
        if (first > from)
            write("… ", m_theme.mutedText, false);
        for (std::size_t index = first; index < end; ++index)
            write(wordAt(row, index), isNew(row, words[index]) ? m_theme.accent : m_theme.text,
                  isNew(row, words[index]));
        if (end < to)
            write(QString("+%1").arg(to - end), m_theme.mutedText, false);
    }

    QPainter& m_painter;
    const Moment& m_moment;
    const BoardStyle& m_style;
    const StateLayout& m_layout;
    const Theme& m_theme;
    QFontMetricsF m_metrics;
    llvm::DenseSet<RowIndex> m_changed;
    llvm::DenseSet<std::pair<RowIndex, Word>> m_entered;
};

} // namespace

std::vector<PaintedRow> paintState(QPainter& painter, const QRectF& area, const Moment& moment, const BoardStyle& style,
                                   const StateLayout& layout, int scroll) {
    StatePainter tables(painter, moment, style, layout);
    QRectF line(area.topLeft(), QSizeF(area.width(), style.lineHeight()));
    const std::vector<int> shares =
        shareLines(layout.linesOfTable, static_cast<int>((area.height() + 0.5) / line.height()));
    for (const auto [place, lines] : llvm::enumerate(shares)) {
        if (lines > 0)
            tables.paint(tableAt(place, moment), line, lines, scroll);
        line.translate(0, lines * line.height());
    }
    return std::move(tables.painted);
}

} // namespace irloom
