#pragma once

#include "views/canvas/scene/Hit.h"

#include <QString>

namespace irloom {

/// How the canvas tells, before any press, what the pointer can do where it is.
struct Affordance {
    Qt::CursorShape cursor = Qt::ArrowCursor;
    QString hint;
};

Affordance affordanceOf(const Hit& hit);

/// Of the selected line, where another could take its place.
Affordance affordanceOfOpcode();

} // namespace irloom
