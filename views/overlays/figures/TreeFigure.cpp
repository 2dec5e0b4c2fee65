#include "views/overlays/figures/TreeFigure.h"

namespace irloom {
namespace {

/// From the corner of a block.
constexpr double inset = 22;
constexpr double stub = 17;
constexpr double leastClearance = 8;
/// The arrows of neighbouring parents keep this far apart.
constexpr double laneGap = 5;
constexpr unsigned laneCount = 3;

} // namespace

QRectF TreeFigure::place(const GraphScene& scene) {
    const Lanes lanes(scene);
    QRectF taken;
    m_arrows.clear();
    for (const auto [child, parentIndex] : llvm::zip(scene.blocks(), m_parents)) {
        if (!parentIndex)
            continue;
        const BlockItem* parent = scene.blocks()[*parentIndex];
        const double clearance = leastClearance + (laneGap * (*parentIndex % laneCount));
        m_arrows.push_back({parent, child, routeOf(parent->box(), child->box(), clearance, lanes)});
        taken |= m_arrows.back().route.boundingRect().adjusted(-2, -2, 2, 2);
    }
    return taken;
}

QPolygonF TreeFigure::routeOf(const QRectF& parent, const QRectF& child, double clearance, const Lanes& lanes) const {
    const bool down = m_growth == Growth::Down;
    const QPointF start = down ? parent.bottomRight() + QPointF(-inset, 1) : parent.topLeft() + QPointF(inset, -1);
    QPointF end = down ? child.topRight() - QPointF(inset, 0) : child.bottomLeft() + QPointF(inset, 0);
    // The middle of a block's side is left to its edges.
    const double offCentre = (start.x() - child.center().x()) * (down ? 1 : -1);
    if (offCentre > inset && offCentre < (child.width() - inset) / 2)
        end.setX(start.x());
    const QPointF step(0, down ? stub : -stub);
    QPolygonF route = lanes.route(start + step, end - step, clearance, down ? Qt::RightEdge : Qt::LeftEdge);
    route.prepend(start);
    return straightened(route << end);
}

void TreeFigure::paintUnder(QPainter& painter, const GraphScene& scene, const QRectF& area) const {
    const BlockItem* lit = scene.blockAround(scene.spotlight());
    const QPen glow(translucent(m_pen.color(), 0.18F), 7);
    ArrowPainter arrows(painter, area);
    for (const Arrow& arrow : m_arrows) {
        if (arrow.child == lit)
            arrows.paint(arrow.route, glow);
        arrows.paint(arrow.route, m_pen);
    }
}

} // namespace irloom
