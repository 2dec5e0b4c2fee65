#include "views/layout/graph/Geometry.h"

#include <algorithm>

namespace irloom::layout {

Box Box::united(const Box& other) const {
    return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
            std::max(bottom, other.bottom)};
}

Box Box::spanning(Point a, Point b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x, b.x), std::max(a.y, b.y)};
}

void extend(Polyline& line, Point point) {
    if (line.size() >= 2) {
        const Point before = line[line.size() - 2];
        const Point last = line.back();
        if ((before.x == last.x && last.x == point.x) || (before.y == last.y && last.y == point.y))
            line.pop_back();
    }
    if (line.empty() || line.back() != point)
        line.push_back(point);
}

bool passesThrough(const Polyline& line, const Box& box) {
    return std::ranges::adjacent_find(line, [&](Point a, Point b) { return Box::spanning(a, b).overlaps(box); }) !=
           line.end();
}

} // namespace irloom::layout
