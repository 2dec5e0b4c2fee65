#include "views/layout/Router.h"

#include "views/layout/Channels.h"
#include "views/layout/Maze.h"
#include "views/layout/Routes.h"

#include <algorithm>
#include <cmath>

namespace irloom::layout {
namespace {

constexpr double stub = 22;
constexpr double sideGap = 20;
constexpr double laneGap = 10;
constexpr int lanesTried = 4;
constexpr std::size_t tracksRemembered = 256;

double lengthOf(const Polyline& line) {
    double length = 0;
    for (Index i = 1; i < line.size(); ++i)
        length += std::abs(line[i].x - line[i - 1].x) + std::abs(line[i].y - line[i - 1].y);
    return length;
}

Polyline through(std::initializer_list<Point> points) {
    Polyline line;
    for (const Point point : points)
        extend(line, point);
    return line;
}

} // namespace

Polyline Router::route(const Edge& edge) {
    Polyline line = choose(edge);
    for (Index i = 1; i < line.size(); ++i)
        m_tracks.push_back({Box::spanning(line[i - 1], line[i]), edge.to});
    if (m_tracks.size() > tracksRemembered)
        m_tracks.erase(m_tracks.begin(), m_tracks.end() - tracksRemembered);
    return line;
}

Polyline Router::choose(const Edge& edge) const {
    const Box& from = m_boxes[edge.from];
    const Box& to = m_boxes[edge.to];
    const Point start{from.left + edge.port, from.bottom};
    const Point end{to.left + preferredEntry(start.x - to.left, to.width()), to.top};
    const bool descends = end.y > start.y;
    if (descends)
        if (Polyline direct = stepDown(start, end, edge.to); isClear(direct))
            return direct;

    const double top = std::min(start.y, end.y);
    const double bottom = std::max(start.y, end.y);
    const double origin = descends || to.left > from.right ? start.x : std::min(start.x, to.left);
    std::vector<Polyline> detours;
    for (const double step : {-laneGap, laneGap})
        detours.push_back(detour(start, to, freeX(origin, step, top, bottom, edge.to), edge.to));
    // Loops climb on the left, as they do among the layers, even where the right is nearer.
    const bool sideBySide = to.left > from.right || from.left > to.right;
    if (descends || sideBySide)
        std::ranges::stable_sort(detours, {}, lengthOf);
    if (const auto clear = std::ranges::find_if(detours, [&](const Polyline& line) { return isClear(line); });
        clear != detours.end())
        return *clear;
    return searchMaze(start, end, m_boxes).value_or(detours.front());
}

Polyline Router::stepDown(Point start, Point end, Index target) const {
    const double middle = std::floor((start.y + end.y) / 2);
    double y = freeY(middle, -laneGap, start.x, end.x, target);
    if (y <= start.y + laneGap)
        y = middle;
    return through({start, {start.x, y}, {end.x, y}, end});
}

/// Down from the port, across to `x`, along it, and into the target's side or top.
Polyline Router::detour(Point start, const Box& to, double x, Index target) const {
    const double below = freeY(start.y + stub, laneGap, start.x, x, target);
    if (to.top <= start.y && (x < to.left || x > to.right)) {
        const Point side{x < to.left ? to.left : to.right, to.top + sideEntryDepth};
        return through({start, {start.x, below}, {x, below}, {x, side.y}, side});
    }
    const double entry = to.left + preferredEntry(x - to.left, to.width());
    const double above = freeY(to.top - stub, -laneGap, x, entry, target);
    return through({start, {start.x, below}, {x, below}, {x, above}, {entry, above}, {entry, to.top}});
}

/// The first x from `wished` on, in the direction of `step`, along which nothing stands between the two heights.
double Router::freeX(double wished, double step, double top, double bottom, Index target) const {
    std::vector<Box> walls;
    for (const Box& box : m_boxes)
        if (box.top < bottom + stub && box.bottom > top - stub)
            walls.push_back(box.grown(sideGap));
    for (const Track& track : m_tracks)
        if (track.target != target && track.span.width() == 0 && track.span.top < bottom && track.span.bottom > top)
            walls.push_back(track.span.grown(laneGap));
    std::ranges::sort(walls, {}, [&](const Box& wall) { return step > 0 ? wall.left : -wall.right; });
    double x = wished;
    for (const Box& wall : walls)
        if (wall.left < x && x < wall.right)
            x = step > 0 ? wall.right : wall.left;
    return x;
}

double Router::freeY(double wished, double step, double fromX, double toX, Index target) const {
    for (int lane = 0; lane < lanesTried; ++lane) {
        const double y = wished + (lane * step);
        if (!isTaken(Box::spanning({fromX, y}, {toX, y}), target))
            return y;
    }
    return wished;
}

bool Router::isTaken(const Box& span, Index target) const {
    return std::ranges::any_of(m_tracks, [&](const Track& track) {
        return track.target != target && track.span.height() == 0 && track.span.grown(laneGap / 2).overlaps(span);
    });
}

bool Router::isClear(const Polyline& line) const {
    return std::ranges::none_of(m_boxes, [&](const Box& box) { return passesThrough(line, box); });
}

} // namespace irloom::layout
