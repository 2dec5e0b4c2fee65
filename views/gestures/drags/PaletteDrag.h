#pragma once

#include "model/catalogue/Palette.h"
#include "views/gestures/context/Gesture.h"
#include "views/gestures/drags/Gap.h"

namespace irloom {

/// Carries a fresh instruction into a block.
class PaletteDrag : public Gesture {
public:
    PaletteDrag(CanvasContext& context, PaletteItem item);

    Prospect aim(const Pointer& pointer) override;
    Row cargo() const override { return m_preview; }
    void paintLine(QPainter& painter, const BlockShape& block, std::size_t line) const override;

private:
    Prospect aimAt(BlockItem& block, double y);
    QString hintFor(const BlockListing& block, Position position) const;

    PaletteItem m_item;
    Row m_preview;
    Gap m_gap;
    /// The terminator that a dropped one would replace.
    InstructionId m_replaced;
};

} // namespace irloom
