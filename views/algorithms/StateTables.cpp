#include "views/algorithms/StateTables.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

namespace irloom {

namespace {

using algorithms::RowIndex;
using algorithms::Word;
using StateTable = algorithms::Table;
using TableShape = algorithms::Table::Shape;

bool hasTitleLine(const StateTable& table) {
    return table.shape == TableShape::Sets || table.shape == TableShape::Entries;
}

int linesWantedBy(const StateTable& table) {
    if (table.rows.empty() || table.shape == TableShape::Badges || table.shape == TableShape::Strikes)
        return 0;
    if (table.shape == TableShape::Reference)
        return 2;
    return hasTitleLine(table) ? 1 + static_cast<int>(table.rows.size()) : 1;
}

/// A line for each table in turn, for as long as it wants one.
std::vector<int> shareLines(const std::vector<StateTable>& tables, int lines) {
    std::vector<int> shares(tables.size());
    for (int before = 0; std::exchange(before, lines) != lines;) {
        for (const auto [table, share] : llvm::zip(tables, shares)) {
            if (lines > 0 && share < linesWantedBy(table)) {
                ++share;
                --lines;
            }
        }
    }
    return shares;
}

class StatePainter {
public:
    StatePainter(QPainter& painter, const Moment& moment, const BoardStyle& style)
        : m_painter(painter), m_moment(moment), m_style(style), m_theme(style.theme), m_metrics(style.font()) {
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
        const int first = std::clamp((anchorIn(rows) / room * room) + scroll, 0, std::max(0, count - room));
        const int end = std::min(count, first + room);
        if (isTitled) {
            paintTitle(line, QString::fromStdString(table.title),
                       count > room ? QObject::tr("%1–%2 of %3").arg(first + 1).arg(end).arg(count) : QString());
            line.translate(0, line.height());
        }
        std::size_t longest = 9;
        for (const RowIndex row : table.rows)
            longest = std::max(longest, m_moment.trace().rows[row].label.size());
        const double labelWidth =
            std::min(line.width() * 0.42, m_metrics.horizontalAdvance('0') * (static_cast<double>(longest) + 1.5));
        for (int index = first; index < end; ++index, line.translate(0, line.height()))
            paintRow(table.shape, rows[index], line, labelWidth);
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

    void paintTitle(const QRectF& line, const QString& title, const QString& part) {
        m_painter.setFont(m_style.font(true));
        m_painter.setPen(m_theme.mutedText);
        m_painter.drawText(line, Qt::AlignVCenter, title);
        m_painter.setFont(m_style.font());
        m_painter.drawText(line, Qt::AlignVCenter | Qt::AlignRight, part);
        m_painter.setPen(m_theme.border);
        m_painter.drawLine(line.topLeft(), line.topRight());
    }

    void paintRow(TableShape shape, RowIndex row, const QRectF& line, double labelWidth) {
        painted.push_back({line, row});
        const bool isList = shape == TableShape::Queue || shape == TableShape::Stack;
        if (!isList && shape != TableShape::Reference && m_moment.state.index() > 0 && m_changed.contains(row))
            m_painter.fillRect(line, m_theme.selection);
        m_painter.setFont(m_style.font(isList));
        m_painter.setPen(m_theme.mutedText);
        m_painter.drawText(line, Qt::AlignVCenter,
                           m_metrics.elidedText(QString::fromStdString(m_moment.trace().rows[row].label),
                                                Qt::ElideMiddle, labelWidth - 4));
        const QRectF rest = line.adjusted(labelWidth, 0, 0, 0);
        m_painter.setFont(m_style.font());
        if (m_moment.state.row(row).empty())
            m_painter.drawText(rest, Qt::AlignVCenter, "∅");
        else
            paintWords(shape, row, rest);
    }

    QString wordAt(RowIndex row, std::size_t index) const {
        const std::vector<Word>& words = m_moment.state.row(row);
        return QString::fromStdString(m_moment.trace().words[words[index]]) + (index + 1 < words.size() ? ", " : "");
    }
    bool isNew(RowIndex row, Word word) const { return m_moment.state.index() > 0 && m_entered.contains({row, word}); }

    /// As many as fit around the one that matters most, in smaller type if that helps.
    void paintWords(TableShape shape, RowIndex row, QRectF rest) {
        const std::vector<Word>& words = m_moment.state.row(row);
        double needed = 0;
        for (std::size_t index = 0; index < words.size() && needed < 2 * rest.width(); ++index)
            needed += m_metrics.horizontalAdvance(wordAt(row, index));
        const BoardStyle style{m_theme,
                               static_cast<int>(m_style.pixels * std::clamp(0.97 * rest.width() / needed, 0.8, 1.0))};
        const QFontMetricsF metrics(style.font());
        const auto widthAt = [&](std::size_t index) { return metrics.horizontalAdvance(wordAt(row, index)); };

        std::size_t first = shape == TableShape::Stack || shape == TableShape::Entries ? words.size() - 1 : 0;
        if (shape == TableShape::Sets)
            first = static_cast<std::size_t>(llvm::find_if(words, [&](Word word) { return isNew(row, word); }) -
                                             words.begin()) %
                    words.size();
        std::size_t end = first + 1;
        const bool fits = needed * style.pixels / m_style.pixels < 0.99 * rest.width();
        double room = fits ? 2 * rest.width() : rest.width() - metrics.horizontalAdvance("… +99") - widthAt(first);
        for (; end < words.size() && widthAt(end) <= room; ++end)
            room -= widthAt(end);
        for (; first > 0 && widthAt(first - 1) <= room; --first)
            room -= widthAt(first - 1);

        const auto write = [&](const QString& text, const QColor& ink, bool isBold) {
            m_painter.setFont(style.font(isBold));
            m_painter.setPen(ink);
            m_painter.drawText(rest, Qt::AlignVCenter, text);
            rest.setLeft(std::min(rest.right(), rest.left() + metrics.horizontalAdvance(text)));
        };
        if (first > 0)
            write("… ", m_theme.mutedText, false);
        for (std::size_t index = first; index < end; ++index)
            write(wordAt(row, index), isNew(row, words[index]) ? m_theme.accent : m_theme.text,
                  isNew(row, words[index]));
        if (end < words.size())
            write(QString("+%1").arg(words.size() - end), m_theme.mutedText, false);
    }

    QPainter& m_painter;
    const Moment& m_moment;
    const BoardStyle& m_style;
    const Theme& m_theme;
    QFontMetricsF m_metrics;
    llvm::DenseSet<RowIndex> m_changed;
    llvm::DenseSet<std::pair<RowIndex, Word>> m_entered;
};

} // namespace

int linesOfState(const algorithms::Trace& trace) {
    int lines = 0;
    for (const StateTable& table : trace.tables)
        lines += linesWantedBy(table);
    return lines;
}

std::vector<PaintedRow> paintState(QPainter& painter, const QRectF& area, const Moment& moment, const BoardStyle& style,
                                   int scroll) {
    StatePainter tables(painter, moment, style);
    QRectF line(area.topLeft(), QSizeF(area.width(), style.lineHeight()));
    const std::vector<int> shares =
        shareLines(moment.trace().tables, static_cast<int>((area.height() + 0.5) / line.height()));
    for (const auto [table, lines] : llvm::zip(moment.trace().tables, shares)) {
        if (lines > 0)
            tables.paint(table, line, lines, scroll);
        line.translate(0, lines * line.height());
    }
    return std::move(tables.painted);
}

} // namespace irloom
