#pragma once

#include "views/canvas/scene/GraphScene.h"

#include <QPen>

#include <unordered_set>

namespace irloom {

/// Finds ways for arrows that keep clear of the blocks where they now stand.
class Lanes {
public:
    Lanes() = default;
    explicit Lanes(const GraphScene& scene);

    /// From one point between rows of blocks to another: across, along a free vertical lane, and across again.
    /// Of two lanes that are as near, the one on `side` is taken.
    QPolygonF route(QPointF from, QPointF to, double clearance, Qt::Edge side) const;

private:
    using Stretch = std::pair<double, double>;
    std::vector<Stretch> blockedBetween(double top, double bottom, double clearance) const;

    /// By their tops.
    std::vector<QRectF> m_boxes;
    QRectF m_all;
    double m_tallest = 0;
};

/// Without the corners at which it does not turn.
QPolygonF straightened(const QPolygonF& route);

/// Paints what is in sight of many arrows, and a stretch that they share only once.
class ArrowPainter {
public:
    ArrowPainter(QPainter& painter, const QRectF& area);

    /// It starts with a dot.
    void paint(const QPolygonF& route, const QPen& pen);

private:
    QPainter& m_painter;
    QRectF m_area;
    std::unordered_set<std::size_t> m_painted;
};

/// The arrow's specimen, for the legend.
std::function<void(QPainter&, const QRectF&)> arrowSign(const QPen& pen);

/// Whether text and fine marks can be made out at the painter's scale.
bool showsDetail(const QPainter& painter);

} // namespace irloom
