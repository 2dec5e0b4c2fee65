#pragma once

#include <QPainter>

namespace irloom {

/// One part of a picture, with its margins.
class Plate {
public:
    virtual ~Plate() = default;

    virtual QSizeF size() const = 0;
    /// From the painter's origin, on paper that is already filled.
    virtual void paint(QPainter& painter) = 0;
};

} // namespace irloom
