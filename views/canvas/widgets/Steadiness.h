#pragma once

#include "views/canvas/widgets/CanvasView.h"

namespace irloom {

/// A block to hold still on the screen, by its top left or top right corner.
struct Anchor {
    BlockId block;
    Qt::Corner corner = Qt::TopLeftCorner;
};

/// Runs `change`, which may lay the view's scene out again, so that the anchor stays still and the other blocks glide.
/// If the anchor is out of sight or goes, the block nearest to the middle of the view takes its part.
/// A change to where the user placed blocks leaves the view alone, so that those land where they were put.
void changeSteadily(CanvasView& view, Anchor anchor, const std::function<void()>& change);

} // namespace irloom
