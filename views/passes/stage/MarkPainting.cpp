#include "views/passes/stage/MarkPainting.h"

#include "views/canvas/scene/BlockShape.h"

namespace irloom {

QColor colourOf(Mark mark, const Theme& theme) {
    return std::array{theme.mutedText, theme.success, theme.error, theme.warning, theme.accent}.at(qToUnderlying(mark));
}

QString signOf(Mark mark) {
    return std::array{"", "+", "−", "~", "↕"}.at(qToUnderlying(mark));
}

void paintMark(QPainter& painter, const QRectF& row, Mark mark, const Theme& theme) {
    if (mark == Mark::Same)
        return;
    painter.fillRect(row, translucent(colourOf(mark, theme), 0.13F));
    painter.setFont(theme.captionFont);
    painter.setPen(colourOf(mark, theme));
    painter.drawText(QRectF(row.topLeft(), QSizeF(BlockShape::padding - 1, CodePainter::rowHeight)), Qt::AlignCenter,
                     signOf(mark));
}

} // namespace irloom
