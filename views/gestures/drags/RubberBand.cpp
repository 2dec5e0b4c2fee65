#include "views/gestures/drags/RubberBand.h"

#include "model/document/Selection.h"
#include "views/canvas/layers/SelectionLayer.h"

namespace irloom {

Prospect RubberBand::aim(const Pointer& pointer) {
    m_band = QRectF(m_corner, pointer.scene).normalized();
    Selection& selection = context().selection();
    std::vector<ValueId> values = selection.values();
    for (const BlockItem* block : scene().blocks())
        if (block->box().intersects(m_band) && !selection.contains(block->id()))
            values.emplace_back(block->id());
    return {.hint = tr("Release to select the blocks"), .commit = [&selection, values] { selection.select(values); }};
}

void RubberBand::paintBlock(QPainter& painter, const BlockShape& block) const {
    if (scene().rectOf(block.listing().id).intersects(m_band))
        paintOutline(painter, block, QPen(theme().accent, 2));
}

void RubberBand::paintForeground(QPainter& painter) const {
    paintPatch(painter, m_band, translucent(theme().accent, 0.07F), translucent(theme().accent, 0.6F));
}

} // namespace irloom
