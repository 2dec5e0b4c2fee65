#pragma once

#include "views/layout/graph/Graph.h"

#include <map>

namespace irloom::layout {

/// The segments of the routes drawn so far, to keep edges to other targets off them.
class Traffic {
public:
    void add(const Polyline& line, Index target);

    /// Whether a segment to `target` would run along one to another target.
    bool isTaken(Point a, Point b, Index target) const;
    bool isTaken(const Polyline& line, Index target) const;

private:
    struct Run {
        double begin;
        double end;
        Index target;
    };

    /// By y, and by x.
    std::multimap<double, Run> m_horizontal;
    std::multimap<double, Run> m_vertical;
};

} // namespace irloom::layout
