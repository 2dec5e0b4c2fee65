#include "views/gestures/drags/EdgeDrag.h"

#include "model/edits/EdgeEdits.h"
#include "views/canvas/layers/SelectionLayer.h"

#include <QPainter>

namespace irloom {
namespace {

/// A slip of the hand this near the port makes neither a loop nor a block.
constexpr double deadZone = 20;

} // namespace

EdgeDrag::EdgeDrag(CanvasContext& context, EdgeId edge)
    : Gesture(context), m_edge(edge), m_start(scene().portRect(edge).center()), m_end(m_start) {
    setOldEdgeOpacity(0.25);
}

EdgeDrag::~EdgeDrag() {
    setOldEdgeOpacity(1);
}

void EdgeDrag::setOldEdgeOpacity(double opacity) const {
    if (EdgeItem* edge = scene().edge(m_edge))
        edge->setOpacity(opacity);
}

Prospect EdgeDrag::aim(const Pointer& pointer) {
    m_end = pointer.scene;
    m_target = {};
    m_newBlock = {};
    Prospect prospect{.hint = tr("Drop on a block to branch there, or on empty canvas for a new block")};
    const bool isOnOwnEdge = pointer.hit.isOnEdge() && pointer.hit.edge() == m_edge;
    if (!pointer.isOverCanvas || isOnOwnEdge || QLineF(m_start, m_end).length() < deadZone)
        return prospect;
    if (pointer.hit.isOnBlock()) {
        const BlockItem* target = scene().block(m_target = pointer.hit.block);
        if (target != scene().targetOf(m_edge))
            prospect =
                propose(SetSuccessor{m_edge, m_target}, tr("Release to branch to %1").arg(target->listing().name));
    } else {
        m_newBlock = freeRoomNear(newBlockAt(pointer.scene), scene());
        m_end = {m_newBlock.center().x(), m_newBlock.top()};
        prospect =
            propose(SetSuccessor{m_edge, {}, placeAt(m_newBlock.topLeft())}, tr("Release to branch to a new block"));
    }
    m_isRefused = !prospect.refusal.isEmpty();
    return prospect;
}

void EdgeDrag::paintBlock(QPainter& painter, const BlockShape& block) const {
    if (block.listing().id == m_target)
        paintOutline(painter, block, QPen(m_isRefused ? theme().error : theme().success, 2.5));
}

void EdgeDrag::paintForeground(QPainter& painter) const {
    if (!m_newBlock.isEmpty()) {
        painter.setPen(QPen(theme().accent, 1.2, Qt::DashLine));
        painter.setBrush(translucent(theme().accent, 0.06F));
        painter.drawRoundedRect(m_newBlock, BlockItem::cornerRadius, BlockItem::cornerRadius);
    }
    const QPointF slack(0, std::clamp(QLineF(m_start, m_end).length() / 2, 10.0, 80.0));
    QPainterPath path(m_start + QPointF(0, BlockShape::portRadius - 2));
    path.cubicTo(m_start + slack, m_end - slack, m_end - QPointF(0, 7));
    painter.strokePath(path, QPen(theme().accent, 2));
    paintArrowhead(painter, m_end - slack, m_end, theme().accent);
}

} // namespace irloom
