#include "views/layout/placing/Router.h"

#include "views/layout/phases/Channels.h"
#include "views/layout/phases/Routes.h"

#include <algorithm>
#include <cmath>

namespace irloom::layout {
namespace {

constexpr double stub = 22;
constexpr double sideGap = 20;
constexpr double laneGap = 10;
constexpr int lanesTried = 8;
constexpr double mostLanesEachWay = 100;
constexpr double reservedStub = 12;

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

void Router::reservePort(const Edge& edge) {
    const Point port = portOf(edge);
    keep(edge, {port, {port.x, port.y + reservedStub}});
}

Polyline Router::route(const Edge& edge) {
    Polyline line = choose(edge);
    keep(edge, line);
    return line;
}

Polyline Router::choose(const Edge& edge) {
    const Point start = portOf(edge);
    const Point end = freeEntry(start.x, edge.to);
    const auto isGood = [&](const Polyline& line) { return isFree(edge, line) && isClear(line); };
    std::vector<Polyline> shapes;
    if (end.y > start.y && isGood(shapes.emplace_back(stepDown(start, end, edge.to))))
        return shapes.back();
    std::ranges::move(detours(edge, start, end), std::back_inserter(shapes));
    if (const auto good = std::ranges::find_if(shapes, isGood); good != shapes.end())
        return *good;
    if (m_searchesLeft <= 0)
        for (const Polyline& line : shapes)
            if (isClear(line))
                return line;
    return search(edge, start, end).value_or(shapes.back());
}

/// One on each side, the better first.
std::vector<Polyline> Router::detours(const Edge& edge, Point start, Point end) const {
    const Box& from = m_boxes[edge.from];
    const Box& to = m_boxes[edge.to];
    const bool descends = end.y > start.y;
    const double top = std::min(start.y, end.y) - stub;
    const double bottom = std::max(start.y, end.y) + stub;
    const double origin = descends || to.left > from.right ? start.x : std::min(start.x, to.left);
    std::vector<Polyline> lines;
    for (const double step : {-laneGap, laneGap})
        lines.push_back(detour(start, freeX(origin, step, top, bottom, edge.to), edge.to));
    // A loop climbs on the side of its port, so that it does not cross the other edges of its block.
    if (descends || to.left > from.right || from.left > to.right)
        std::ranges::stable_sort(lines, {}, lengthOf);
    else if (start.x > from.centreX() + laneGap)
        std::ranges::reverse(lines);
    return lines;
}

std::optional<Polyline> Router::search(const Edge& edge, Point start, Point end) {
    std::optional<Polyline> line = searchMaze({m_boxes, &m_traffic, Mesh::Coarse}, start, end, edge.to);
    if (m_searchesLeft-- > 0 && !(line && isFree(edge, *line)))
        line = searchMaze({m_boxes, &m_traffic, Mesh::Fine}, start, end, edge.to);
    return line;
}

/// Down, across and down again: on the free lane nearest to the middle, and between lanes once they are all taken.
Polyline Router::stepDown(Point start, Point end, Index target) const {
    const double middle = std::floor((start.y + end.y) / 2);
    const auto across = [&](double y) { return through({start, {start.x, y}, {end.x, y}, end}); };
    const int lanes = static_cast<int>(std::min((middle - start.y - reservedStub) / laneGap, mostLanesEachWay));
    for (const double origin : {middle, middle + (laneGap / 2)})
        for (int lane = 0; lane <= lanes; ++lane)
            for (const double y : {origin - (lane * laneGap), origin + (lane * laneGap)})
                if (!m_traffic.isTaken({start.x, y}, {end.x, y}, target) && !m_traffic.isTaken(across(y), target))
                    return across(y);
    return across(middle);
}

/// Down from the port, across to `x`, along it, and into the target's side or top.
Polyline Router::detour(Point start, double x, Index target) const {
    const Box& to = m_boxes[target];
    const double below = freeY(start.y + stub, laneGap, start.x, x, target);
    if (to.top <= start.y && (x < to.left || x > to.right)) {
        const Point side{x < to.left ? to.left : to.right, to.top + sideEntryDepth};
        return through({start, {start.x, below}, {x, below}, {x, side.y}, side});
    }
    const double entry = freeEntry(x, target).x;
    const double above = freeY(to.top - stub, -laneGap, x, entry, target);
    return through({start, {start.x, below}, {x, below}, {x, above}, {entry, above}, {entry, to.top}});
}

/// A point on the target's top that no edge to elsewhere passes just above.
Point Router::freeEntry(double fromX, Index target) const {
    const Box& to = m_boxes[target];
    const double wished = to.left + preferredEntry(fromX - to.left, to.width());
    const double step = wished < to.centreX() ? laneGap : -laneGap;
    for (int lane = 0; lane < lanesTried; ++lane) {
        const double x = wished + (lane * step);
        if (to.left < x && x < to.right && !m_traffic.isTaken({x, to.top - stub}, {x, to.top}, target))
            return {x, to.top};
    }
    return {wished, to.top};
}

/// The first x from `wished` on, in the direction of `step`, along which nothing stands between the two heights.
double Router::freeX(double wished, double step, double top, double bottom, Index target) const {
    std::vector<Box> walls;
    for (const Box& box : m_boxes)
        if (box.top < bottom && box.bottom > top)
            walls.push_back(box.grown(sideGap));
    std::ranges::sort(walls, {}, [&](const Box& wall) { return step > 0 ? wall.left : -wall.right; });
    double x = wished;
    const auto leaveTraffic = [&] {
        for (int lane = 0; lane < lanesTried && m_traffic.isTaken({x, top}, {x, bottom}, target); ++lane)
            x += step;
    };
    leaveTraffic();
    for (const Box& wall : walls) {
        if (wall.left < x && x < wall.right) {
            x = step > 0 ? wall.right : wall.left;
            leaveTraffic();
        }
    }
    return x;
}

double Router::freeY(double wished, double step, double fromX, double toX, Index target) const {
    for (int lane = 0; lane < lanesTried; ++lane) {
        const double y = wished + (lane * step);
        if (!m_traffic.isTaken({fromX, y}, {toX, y}, target))
            return y;
    }
    return wished;
}

bool Router::isClear(const Polyline& line) const {
    return std::ranges::none_of(m_boxes, [&](const Box& box) { return passesThrough(line, box); });
}

} // namespace irloom::layout
