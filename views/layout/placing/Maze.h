#pragma once

#include "views/layout/placing/Traffic.h"

#include <cstdint>
#include <optional>
#include <span>

namespace irloom::layout {

/// Where a path may turn: on one line around each of the boxes nearest to its ends, or on several.
enum class Mesh : std::uint8_t { Coarse, Fine };

struct Maze {
    std::span<const Box> boxes;
    const Traffic* traffic = nullptr;
    Mesh mesh = Mesh::Coarse;
};

/// A short path with few bends that leaves `start` downward and reaches `end` from above, through no box, and
/// if it can along no edge to another target.
std::optional<Polyline> searchMaze(const Maze& maze, Point start, Point end, Index target);

} // namespace irloom::layout
