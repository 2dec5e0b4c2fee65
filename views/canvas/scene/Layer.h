#pragma once

#include "views/canvas/scene/BlockShape.h"

namespace irloom {

/// Something drawn over a listing and keyed by its ids: problems, highlights, drop targets.
/// It paints in the block's own coordinates, and is asked only about what is in sight.
class Layer {
public:
    virtual ~Layer() = default;

    /// Behind the line's text.
    virtual void paintLine(QPainter& /*painter*/, const BlockShape& /*block*/, std::size_t /*line*/) const {}
    /// Over the block, but under its ports.
    virtual void paintBlock(QPainter& /*painter*/, const BlockShape& /*block*/) const {}
};

} // namespace irloom
