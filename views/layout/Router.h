#pragma once

#include "views/layout/Layout.h"

#include <span>

namespace irloom::layout {

/// Routes edges one by one among boxes that stand anywhere. It tries the few shapes that people draw, and
/// searches only if all are blocked. Each route keeps off the tracks of the recent ones to other targets.
class Router {
public:
    explicit Router(std::span<const Box> boxes) : m_boxes(boxes) {}

    /// Passes through a box only if boxes wall in one of its ends.
    Polyline route(const Edge& edge);

private:
    struct Track {
        Box span;
        Index target;
    };

    Polyline choose(const Edge& edge) const;
    Polyline stepDown(Point start, Point end, Index target) const;
    Polyline detour(Point start, const Box& to, double x, Index target) const;
    double freeX(double wished, double step, double top, double bottom, Index target) const;
    double freeY(double wished, double step, double fromX, double toX, Index target) const;
    bool isTaken(const Box& span, Index target) const;
    bool isClear(const Polyline& line) const;

    std::span<const Box> m_boxes;
    std::vector<Track> m_tracks;
};

} // namespace irloom::layout
