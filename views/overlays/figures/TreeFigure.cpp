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

/// While a block is dragged, only its own arrows are routed anew.
QRectF TreeFigure::place(const GraphScene& scene) {
    if (std::exchange(m_arrangement, scene.arrangement()) != scene.arrangement())
        m_arrows.clear();
    m_arrows.resize(m_parents.size());
    const Lanes lanes(scene);
    QRectF taken;
    for (auto [arrow, child, parent] : llvm::zip(m_arrows, scene.blocks(), m_parents)) {
        if (!parent)
            continue;
        const QRectF from = scene.blocks()[*parent]->box();
        if (const QRectF to = child->box(); from != arrow.from || to != arrow.to)
            arrow = {from, to, routeOf(from, to, leastClearance + (laneGap * (*parent % laneCount)), lanes)};
        taken |= arrow.route.boundingRect().adjusted(-2, -2, 2, 2);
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
    for (const auto [arrow, child] : llvm::zip(m_arrows, scene.blocks())) {
        if (child == lit)
            arrows.paint(arrow.route, glow);
        arrows.paint(arrow.route, m_pen);
    }
}

} // namespace irloom
