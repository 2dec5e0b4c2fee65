#pragma once

#include <vector>

namespace irloom::layout {

/// y grows downward.
struct Point {
    double x = 0;
    double y = 0;
    friend bool operator==(Point, Point) = default;
};

struct Box {
    double left = 0;
    double top = 0;
    double right = 0;
    double bottom = 0;

    double width() const { return right - left; }
    double height() const { return bottom - top; }
    double centreX() const { return (left + right) / 2; }
    Box grown(double margin) const { return {left - margin, top - margin, right + margin, bottom + margin}; }
    Box movedTo(Point corner) const { return {corner.x, corner.y, corner.x + width(), corner.y + height()}; }
    Box united(const Box& other) const;
    /// Touching is not overlapping.
    bool overlaps(const Box& other) const {
        return left < other.right && other.left < right && top < other.bottom && other.top < bottom;
    }
    static Box spanning(Point a, Point b);
    friend bool operator==(const Box&, const Box&) = default;
};

/// The corners of a path of horizontal and vertical segments.
using Polyline = std::vector<Point>;

/// Appends `point`, leaving out corners at which the path does not turn.
void extend(Polyline& line, Point point);
bool passesThrough(const Polyline& line, const Box& box);

} // namespace irloom::layout
