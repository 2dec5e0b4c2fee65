#include "views/canvas/scene/EdgeItem.h"

#include "views/canvas/scene/BlockItem.h"

#include <QPainter>
#include <QStyleOptionGraphicsItem>

#include <algorithm>

namespace irloom {
namespace {

constexpr double cornerRadius = 8;
/// The pen width that Qt draws one pixel wide at any zoom.
constexpr double hairline = 0;
constexpr double arrowLength = 9;
constexpr double arrowHalfWidth = 5;
/// Below this scale round corners and arrowheads are smaller than a pixel.
constexpr double leastShapelyScale = 0.12;

/// The point `distance` from `from` on the way to `to`, but at most half way.
QPointF towards(QPointF from, QPointF to, double distance) {
    const QLineF line(from, to);
    return line.pointAt(std::min(0.5, distance / line.length()));
}

} // namespace

QPainterPath roundedPath(const QPolygonF& points) {
    QPainterPath path(points.front());
    for (qsizetype i = 1; i + 1 < points.size(); ++i) {
        path.lineTo(towards(points[i], points[i - 1], cornerRadius));
        path.quadTo(points[i], towards(points[i], points[i + 1], cornerRadius));
    }
    path.lineTo(towards(points.back(), points[points.size() - 2], arrowLength - 2));
    return path;
}

EdgeItem::EdgeItem(EdgeId id, const Theme& theme) : m_id(id), m_theme(theme) {
    restack();
}

double EdgeItem::distanceTo(QPointF point) const {
    double least = std::numeric_limits<double>::infinity();
    for (qsizetype i = 1; i < m_points.size(); ++i) {
        const QRectF segment = QRectF(m_points[i - 1], m_points[i]).normalized();
        const QPointF nearest(qBound(segment.left(), point.x(), segment.right()),
                              qBound(segment.top(), point.y(), segment.bottom()));
        least = std::min(least, QLineF(point, nearest).length());
    }
    return least;
}

void EdgeItem::setRoute(const QPolygonF& points, PortKind kind, bool closesLoop) {
    if (points == m_points && kind == m_kind && closesLoop == m_closesLoop)
        return;
    prepareGeometryChange();
    m_points = points;
    m_bounds = points.boundingRect().adjusted(-arrowLength, -arrowLength, arrowLength, arrowLength);
    m_kind = kind;
    m_closesLoop = closesLoop;
}

void EdgeItem::setHovered(bool hovered) {
    if (std::exchange(m_hovered, hovered) != hovered)
        restack();
}

void EdgeItem::setChosen(bool chosen) {
    if (std::exchange(m_chosen, chosen) != chosen)
        restack();
}

void EdgeItem::setFaulty(bool faulty) {
    if (std::exchange(m_faulty, faulty) != faulty)
        restack();
}

/// Edges lie under the blocks, and one that stands out over those that share its track.
void EdgeItem::restack() {
    setZValue(standsOut() ? -1 : -2);
    update();
}

void EdgeItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/, QWidget* /*widget*/) {
    paintAlong(*painter, m_points);
}

void EdgeItem::paintAlong(QPainter& painter, const QPolygonF& points) const {
    if (points.size() < 2)
        return;
    const QColor plain = m_faulty ? m_theme.error : colourOf(m_kind, m_theme);
    const QColor colour = m_chosen ? m_theme.accent : plain;
    const double scale = QStyleOptionGraphicsItem::levelOfDetailFromTransform(painter.worldTransform());
    if (scale < leastShapelyScale && !standsOut()) {
        painter.setPen(QPen(colour, hairline));
        painter.drawPolyline(points);
        return;
    }
    const QPainterPath path = roundedPath(points);
    if (standsOut())
        painter.strokePath(path, QPen(translucent(colour, 0.2F), std::max(8.0, 5 / scale)));
    const double width = m_closesLoop || m_faulty ? 2.6 : 1.6;
    painter.strokePath(path, QPen(colour, width * scale < 1 ? hairline : width));
    paintArrowhead(painter, points[points.size() - 2], points.back(), colour);
}

void paintArrowhead(QPainter& painter, QPointF from, QPointF tip, const QColor& colour) {
    if (from == tip)
        return;
    const QPointF along = (tip - from) / QLineF(from, tip).length();
    const QPointF base = tip - (along * arrowLength);
    const QPointF across = QPointF(along.y(), -along.x()) * arrowHalfWidth;
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF({tip, base + across, base - across}));
}

} // namespace irloom
