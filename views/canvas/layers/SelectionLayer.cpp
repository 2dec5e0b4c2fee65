#include "views/canvas/layers/SelectionLayer.h"

#include "views/canvas/scene/BlockItem.h"

#include <QPainter>

namespace irloom {
namespace {

constexpr double leastToggleZoom = 0.3;

} // namespace

bool SelectionLayer::setSelected(std::unordered_set<ValueId> selected, std::unordered_set<BlockId> framed) {
    m_selected.swap(selected);
    m_framed.swap(framed);
    return m_selected != selected || m_framed != framed;
}

bool SelectionLayer::isLit(ValueId value) const {
    return value && (m_hover.value ? value == m_hover.value : m_selected.size() == 1 && m_selected.contains(value));
}

void SelectionLayer::paintLine(QPainter& painter, const BlockShape& block, std::size_t line) const {
    const Theme& theme = m_code.theme();
    const InstructionId id = block.listing().lines[line].id;
    const QRectF band = block.lineRect(line).adjusted(5, 0, -5, 0);
    if (m_selected.contains(id))
        paintPatch(painter, band, theme.selection);
    else if (m_hover.line == id)
        paintPatch(painter, band, theme.window);
    block.visitRows(line, [&](const Row& row, QPointF origin) {
        for (const Span& span : row.spans)
            if (isLit(span.value))
                paintPatch(painter, m_code.rectOf(row, span.range, origin), theme.graph.valueHighlight);
    });
    if (m_hover.line == id && m_hover.part == Hit::Part::Operand)
        paintPatch(painter, block.operandRect(line, m_hover.index), Qt::transparent, theme.graph.blockBorder);
}

void SelectionLayer::paintBlock(QPainter& painter, const BlockShape& block) const {
    const Theme& theme = m_code.theme();
    const BlockId id = block.listing().id;
    const bool isOpen = block.listing().isOpen();
    if (m_selected.contains(id) && !isOpen)
        painter.fillPath(headerPath(block), translucent(theme.accent, 0.1F));
    if (m_selected.contains(id))
        paintOutline(painter, block, QPen(theme.accent, 2));
    else if (m_framed.contains(id) && !isOpen)
        paintOutline(painter, block, QPen(theme.accent, 1.4));
    if (m_hover.value == ValueId(id))
        paintOutline(painter, block, QPen(translucent(theme.warning, 0.35F), 5));
    if (painter.worldTransform().m11() >= leastToggleZoom)
        paintToggle(painter, block);
}

void SelectionLayer::paintToggle(QPainter& painter, const BlockShape& block) const {
    const Theme& theme = m_code.theme();
    const bool isHovered = m_hover.part == Hit::Part::Toggle && m_hover.block == block.listing().id;
    if (isHovered)
        paintPatch(painter, block.toggleRect().adjusted(4, 5, -4, -5), theme.graph.blockBorder);
    const QPolygonF arrow =
        block.isCollapsed() ? QPolygonF({{-2, -4}, {2, 0}, {-2, 4}}) : QPolygonF({{-4, -2}, {0, 2}, {4, -2}});
    painter.setPen(QPen(isHovered ? theme.text : theme.faintText, 1.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(arrow.translated(block.toggleRect().center()));
}

void paintPatch(QPainter& painter, const QRectF& rect, const QColor& fill, const QColor& outline) {
    if (rect.isEmpty())
        return;
    painter.setPen(outline.isValid() ? QPen(outline, 1.2) : QPen(Qt::NoPen));
    painter.setBrush(fill);
    painter.drawRoundedRect(rect, 4, 4);
}

void paintOutline(QPainter& painter, const BlockShape& block, const QPen& pen) {
    painter.setPen(pen);
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(block.rect().adjusted(0.5, 0.5, -0.5, -0.5), BlockItem::cornerRadius,
                            BlockItem::cornerRadius);
}

} // namespace irloom
