#pragma once

#include "model/listing/Listing.h"
#include "views/theme/Theme.h"

#include <QGraphicsItem>

namespace irloom {

class EdgeItem : public QGraphicsItem {
public:
    enum : int { Type = UserType + 2 };

    EdgeItem(EdgeId id, const Theme& theme);

    EdgeId id() const { return m_id; }
    /// The corners of its route, from the port to the tip of the arrow.
    const QPolygonF& points() const { return m_points; }
    /// Hovered, chosen or faulty: it is painted over the others.
    bool standsOut() const { return m_chosen || m_hovered || m_faulty; }
    /// Plain edges of one look are painted alike.
    std::pair<PortKind, bool> look() const { return {m_kind, m_closesLoop}; }
    double distanceTo(QPointF point) const;

    void setRoute(const QPolygonF& points, PortKind kind, bool closesLoop);
    void setHovered(bool hovered);
    void setChosen(bool chosen);
    /// Whether it is a step of a path that shows a problem.
    void setFaulty(bool faulty);

    int type() const override { return Type; }
    QRectF boundingRect() const override { return m_bounds; }
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;
    /// Paints it along other points, such as the part of its route that is in sight.
    void paintAlong(QPainter& painter, const QPolygonF& points) const;

private:
    void restack();

    EdgeId m_id;
    const Theme& m_theme;
    QPolygonF m_points;
    QRectF m_bounds;
    PortKind m_kind = PortKind::Always;
    bool m_closesLoop = false;
    bool m_hovered = false;
    bool m_chosen = false;
    bool m_faulty = false;
};

/// The route with round corners. It stops inside the arrowhead, so that the tip stays sharp.
QPainterPath roundedPath(const QPolygonF& points);
/// Fills an arrowhead whose tip is `tip` and which comes from `from`.
void paintArrowhead(QPainter& painter, QPointF from, QPointF tip, const QColor& colour);

} // namespace irloom
