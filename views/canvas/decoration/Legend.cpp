#include "views/canvas/decoration/Legend.h"

#include <llvm/ADT/STLExtras.h>

#include <QPainter>

namespace irloom {
namespace {

constexpr double rowHeight = 20;
constexpr QSizeF signSize(24, 12);
constexpr double wordGap = 7;
constexpr double entryGap = 20;

QFont textFont(const Theme& theme) {
    QFont font = theme.captionFont;
    font.setWeight(QFont::Normal);
    return font;
}

double titleStart(const LegendEntry& entry) {
    return entry.paintSign ? signSize.width() + wordGap : 0;
}

double textStart(const LegendEntry& entry, const Theme& theme) {
    return titleStart(entry) + QFontMetricsF(theme.captionFont).horizontalAdvance(entry.title) + wordGap;
}

double widthOf(const LegendEntry& entry, const Theme& theme) {
    return std::ceil(textStart(entry, theme) + QFontMetricsF(textFont(theme)).horizontalAdvance(entry.text)) + 2;
}

void paintEntry(QPainter& painter, const LegendEntry& entry, const QRectF& box, const Theme& theme) {
    if (entry.paintSign)
        entry.paintSign(painter, {box.topLeft() + QPointF(0, (rowHeight - signSize.height()) / 2), signSize});
    painter.setFont(theme.captionFont);
    painter.setPen(entry.ink);
    painter.drawText(box.adjusted(titleStart(entry), 0, 0, 0), Qt::AlignVCenter | Qt::TextDontClip, entry.title);
    const QRectF rest = box.adjusted(textStart(entry, theme), 0, 0, 0);
    painter.setFont(textFont(theme));
    painter.setPen(theme.mutedText);
    painter.drawText(rest, Qt::AlignVCenter | Qt::TextDontClip,
                     QFontMetricsF(textFont(theme)).elidedText(entry.text, Qt::ElideRight, rest.width()));
}

} // namespace

Legend::Legend(std::span<const LegendEntry> entries, const Theme& theme, double width)
    : m_entries(entries), m_theme(theme) {
    QPointF corner;
    for (const LegendEntry& entry : entries) {
        const double needed = std::min(widthOf(entry, theme), width);
        if (corner.x() + needed > width)
            corner = {0, corner.y() + rowHeight};
        m_boxes.emplace_back(corner, QSizeF(needed, rowHeight));
        corner.rx() += needed + entryGap;
    }
}

double Legend::leastWidth(std::span<const LegendEntry> entries, const Theme& theme) {
    double widest = 0;
    for (const LegendEntry& entry : entries)
        widest = std::max(widest, widthOf(entry, theme));
    return widest;
}

void Legend::paint(QPainter& painter, QPointF origin) const {
    painter.save();
    for (const auto [entry, box] : llvm::zip(m_entries, m_boxes))
        paintEntry(painter, entry, box.translated(origin), m_theme);
    painter.restore();
}

} // namespace irloom
