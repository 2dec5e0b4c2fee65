#pragma once

#include "views/gestures/context/Gesture.h"

namespace irloom {

/// Adds the blocks that a rectangle touches to the selection.
class RubberBand : public Gesture {
public:
    RubberBand(CanvasContext& context, QPointF corner) : Gesture(context), m_corner(corner) {}

    Prospect aim(const Pointer& pointer) override;
    void paintBlock(QPainter& painter, const BlockShape& block) const override;
    void paintForeground(QPainter& painter) const override;

private:
    QPointF m_corner;
    QRectF m_band;
};

} // namespace irloom
