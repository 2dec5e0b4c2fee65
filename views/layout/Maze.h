#pragma once

#include "views/layout/Geometry.h"

#include <optional>
#include <span>

namespace irloom::layout {

/// A short path with few bends that leaves `start` downward and reaches `end` from above, through no box.
/// The effort is bounded: the path turns only beside the boxes nearest to its ends, or outside them all.
std::optional<Polyline> searchMaze(Point start, Point end, std::span<const Box> boxes);

} // namespace irloom::layout
