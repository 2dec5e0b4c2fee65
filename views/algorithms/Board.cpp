#include "views/algorithms/Board.h"

#include "model/algorithms/Algorithm.h"
#include "views/algorithms/Diagrams.h"

#include <llvm/ADT/STLExtras.h>

namespace irloom {

namespace {

/// Returns its height.
double paintPseudocode(QPainter& painter, const QRectF& area, const Moment& moment, BoardStyle style) {
    const std::vector<algorithms::CodeLine>& lines = moment.trace().algorithm->pseudocode;
    const auto isTooWide = [&](const algorithms::CodeLine& line) {
        return QFontMetricsF(style.font()).horizontalAdvance(line.text) > area.width() - 14;
    };
    while (style.pixels > 9 && llvm::any_of(lines, isTooWide))
        --style.pixels;
    QRectF row(area.topLeft(), QSizeF(area.width(), style.lineHeight()));
    for (const auto [index, line] : llvm::enumerate(lines)) {
        // The line that runs would give the answer away.
        const bool isCurrent = index == moment.step().line && !moment.isGuessing;
        painter.fillRect(row, isCurrent ? style.theme.selection : style.theme.graph.blockHeader);
        if (isCurrent)
            painter.fillRect(QRectF(row.topLeft(), QSizeF(4, row.height())), style.theme.accent);
        painter.setFont(style.font(isCurrent));
        painter.setPen(style.theme.text);
        painter.drawText(row.adjusted(10, 0, 0, 0), Qt::AlignVCenter, line.text);
        row.translate(0, row.height());
    }
    return row.top() - area.top();
}

int linesOfDiagram(const algorithms::Diagram& diagram) {
    constexpr int most = 10;
    if (diagram.kind != algorithms::Diagram::Kind::Tree)
        return diagram.nodes.empty() ? 0 : most;
    int lines = 0;
    for (const algorithms::Diagram::Node& node : diagram.nodes) {
        int own = 2;
        for (auto above = node.parent; above && own < most; above = diagram.nodes[*above].parent)
            own += 2;
        lines = std::max(lines, own);
    }
    return lines;
}

} // namespace

std::vector<PaintedRow> paintBoard(QPainter& painter, QRectF area, const Moment& moment, const BoardStyle& style,
                                   const StateLayout& layout, int scroll) {
    const double gap = style.pixels / 2.0;
    area.setTop(area.top() + paintPseudocode(painter, area, moment, style) + gap);
    if (!moment.trace().diagram.nodes.empty()) {
        const double spare = area.height() - (linesOfDiagram(moment.trace().diagram) * style.lineHeight());
        const double state = std::min(layout.lines() * style.lineHeight(), std::max(spare, area.height() * 0.55));
        const QRectF diagram = area.adjusted(2, 2, -2, -state - gap);
        paintDiagram(painter, diagram, moment, style);
        area.setTop(diagram.bottom() + gap);
    }
    return paintState(painter, area, moment, style, layout, scroll);
}

int linesOfBoard(const algorithms::Trace& trace, const StateLayout& layout) {
    return static_cast<int>(trace.algorithm->pseudocode.size()) + 1 + layout.lines() + linesOfDiagram(trace.diagram);
}

} // namespace irloom
