#include "views/layout/placing/Traffic.h"

#include <algorithm>

namespace irloom::layout {
namespace {

/// Lines that are nearer than this read as one.
constexpr double leastDistance = 4;

} // namespace

void Traffic::add(const Polyline& line, Index target) {
    for (Index i = 1; i < line.size(); ++i) {
        const Box span = Box::spanning(line[i - 1], line[i]);
        if (span.width() == 0)
            m_vertical.emplace(span.left, Run{span.top, span.bottom, target});
        else
            m_horizontal.emplace(span.top, Run{span.left, span.right, target});
    }
}

bool Traffic::isTaken(Point a, Point b, Index target) const {
    const bool isVertical = a.x == b.x;
    const auto& runs = isVertical ? m_vertical : m_horizontal;
    const double at = isVertical ? a.x : a.y;
    const auto [begin, end] = isVertical ? std::minmax(a.y, b.y) : std::minmax(a.x, b.x);
    for (auto run = runs.upper_bound(at - leastDistance); run != runs.end() && run->first < at + leastDistance; ++run)
        if (run->second.target != target && run->second.begin < end && begin < run->second.end)
            return true;
    return false;
}

bool Traffic::isTaken(const Polyline& line, Index target) const {
    return std::ranges::adjacent_find(line, [&](Point a, Point b) { return isTaken(a, b, target); }) != line.end();
}

} // namespace irloom::layout
