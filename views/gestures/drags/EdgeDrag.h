#pragma once

#include "views/gestures/context/Gesture.h"

namespace irloom {

/// Leads a port's edge to a block, or to empty canvas for a new one. Dragging an edge's end is the same gesture.
class EdgeDrag : public Gesture {
public:
    EdgeDrag(CanvasContext& context, EdgeId edge);
    ~EdgeDrag() override;

    Prospect aim(const Pointer& pointer) override;
    void paintBlock(QPainter& painter, const BlockShape& block) const override;
    void paintForeground(QPainter& painter) const override;

private:
    void setOldEdgeOpacity(double opacity) const;

    EdgeId m_edge;
    QPointF m_start;
    QPointF m_end;
    BlockId m_target;
    QRectF m_newBlock;
    bool m_isRefused = false;
};

} // namespace irloom
