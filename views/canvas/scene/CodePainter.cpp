#include "views/canvas/scene/CodePainter.h"

#include "views/theme/SyntaxStyle.h"

#include <QFontMetricsF>
#include <QPainter>

#include <algorithm>

namespace irloom {
namespace {

/// Hinting would make text wider or narrower at each zoom.
QFont scalable(QFont font, QFont::Weight weight) {
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setStyleStrategy(QFont::PreferNoShaping);
    font.setWeight(weight);
    return font;
}

bool takesOneColumn(QChar character) {
    return character.unicode() < 0x80 || character == holeText[0];
}

} // namespace

CodePainter::CodePainter(const Theme& theme)
    : m_theme(theme), m_font(scalable(m_theme.codeFont, QFont::Normal)),
      m_boldFont(scalable(m_theme.codeFont, QFont::Bold)), m_advance(QFontMetricsF(m_font).horizontalAdvance(u'0')),
      m_baseline(std::round((rowHeight + QFontMetricsF(m_font).capHeight()) / 2)) {}

double CodePainter::xOf(const Row& row, int column) const {
    const QStringView before = QStringView(row.text).left(std::min(column, columnLimit + 1));
    if (std::ranges::all_of(before, takesOneColumn))
        return m_advance * static_cast<double>(before.size());
    // Comments may be in any script, and then widths vary.
    return QFontMetricsF(m_font).horizontalAdvance(before.toString().replace(holeText[0], u' ').replace(u'\t', u' '));
}

QRectF CodePainter::rectOf(const Row& row, TextRange range, QPointF origin) const {
    if (range.start >= columnLimit)
        return {};
    const QPointF topLeft(xOf(row, range.start) - 2, 2);
    return QRectF(topLeft, QPointF(xOf(row, range.end()) + 2, rowHeight - 2)).translated(origin);
}

void CodePainter::paint(QPainter& painter, const Row& row, QPointF origin) const {
    int column = 0;
    for (const Span& span : row.spans) {
        if (span.range.start >= columnLimit)
            break;
        paintRun(painter, row, {column, span.range.start - column}, TokenKind::Plain, origin);
        if (span.kind == TokenKind::Hole)
            paintHole(painter, rectOf(row, span.range, origin));
        else
            paintRun(painter, row, span.range, span.kind, origin);
        column = span.range.end();
    }
    paintRun(painter, row, {column, static_cast<int>(row.text.size()) - column}, TokenKind::Plain, origin);
    if (isCut(row)) {
        painter.setPen(m_theme.mutedText);
        painter.drawText(origin + QPointF(xOf(row, columnLimit), m_baseline), QStringLiteral("…"));
    }
}

void CodePainter::paintRun(QPainter& painter, const Row& row, TextRange range, TokenKind kind, QPointF origin) const {
    const int length = std::min(range.end(), columnLimit) - range.start;
    if (length <= 0 || (length == 1 && row.text[range.start] == u' '))
        return;
    // Setting a font, even the same one, has Qt look for its engine again.
    if (const QFont& font = isBold(kind) ? m_boldFont : m_font; painter.font() != font)
        painter.setFont(font);
    painter.setPen(colourOf(kind, m_theme));
    painter.drawText(origin + QPointF(xOf(row, range.start), m_baseline),
                     row.text.mid(range.start, length).replace(u'\t', u' '));
}

void CodePainter::paintHole(QPainter& painter, const QRectF& rect) const {
    const QColor colour = colourOf(TokenKind::Hole, m_theme);
    painter.setPen(QPen(colour, 1.2));
    painter.setBrush(translucent(colour, 0.1F));
    painter.drawRoundedRect(rect.adjusted(2.5, 2.5, -2.5, -2.5), 3, 3);
}

Row uniformRow(const QString& text, TokenKind kind) {
    return {.text = text, .spans = {{.range = {0, static_cast<int>(text.size())}, .kind = kind}}};
}

} // namespace irloom
