#pragma once

#include "views/gestures/context/Gesture.h"

#include <map>

namespace irloom {

/// Moves the selected blocks, or splices a single one into the edge that it is dropped on.
class BlockDrag : public Gesture {
public:
    BlockDrag(CanvasContext& context, QPointF grip);
    ~BlockDrag() override;

    Prospect aim(const Pointer& pointer) override;
    void paintForeground(QPainter& painter) const override;

private:
    std::optional<EdgeId> edgeToSplice(QPointF point) const;
    Edit splice(EdgeId edge, BlockId block, Place place) const;

    QPointF m_grip;
    std::map<BlockId, QPointF> m_origins;
    std::optional<EdgeId> m_splice;
};

} // namespace irloom
