#pragma once

#include "views/canvas/scene/GraphScene.h"

namespace irloom {

/// Blocks on their way to where they now stand. Only painting knows of it: geometry is final at once.
struct Glide {
    /// From where each block stands to where it set out.
    std::unordered_map<BlockId, QPointF> starts;
    /// The share of the way that is still to go.
    double remaining = 0;

    QPointF offsetOf(BlockId block) const;
};

/// The route from where it first enters `area` to where it last leaves it. Excursions run along the border.
QPolygonF partWithin(const QPolygonF& route, const QRectF& area);

/// Paints what reaches into `area` of the scene, and of each edge only that part, on the widget `surface`.
void paintFrame(QPainter& painter, const GraphScene& scene, const QRectF& area, const Glide& glide, QWidget& surface);

} // namespace irloom
