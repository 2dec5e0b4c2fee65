#pragma once

#include "views/canvas/widgets/CanvasView.h"

namespace irloom {

class DragChip;

/// Shows both ends of the edge under the pointer: frames the blocks, and names those that are out of sight.
class EdgeEndsLayer : public Layer {
public:
    explicit EdgeEndsLayer(CanvasView& view);

    void setHover(const Hit& hit);
    void movePointer(QPoint globalPos);
    /// What stands by the pointer: "to done ↓", or nothing.
    QString caption() const;

    void paintBlock(QPainter& painter, const BlockShape& block) const override;

private:
    CanvasView& m_view;
    DragChip* m_chip;
    std::optional<EdgeId> m_edge;
    QPoint m_pointer;
};

} // namespace irloom
