#pragma once

#include "views/layout/placing/Maze.h"

namespace irloom::layout {

/// Routes edges one by one among boxes that stand anywhere. It tries the few shapes that people draw, and
/// searches only if all are blocked or taken.
class Router {
public:
    /// After `searches` searches for a free track, an edge takes a shared one rather than more time.
    Router(std::span<const Box> boxes, int searches) : m_boxes(boxes), m_searchesLeft(searches) {}

    /// Keeps other edges off the first steps of one that is still to be routed.
    void reservePort(const Edge& edge);
    void keep(const Edge& edge, const Polyline& line) { m_traffic.add(line, edge.to); }
    bool isFree(const Edge& edge, const Polyline& line) const { return !m_traffic.isTaken(line, edge.to); }

    /// Passes through a box only if boxes wall in one of its ends.
    Polyline route(const Edge& edge);

private:
    Polyline choose(const Edge& edge);
    std::vector<Polyline> detours(const Edge& edge, Point start, Point end) const;
    std::optional<Polyline> search(const Edge& edge, Point start, Point end);
    Polyline stepDown(Point start, Point end, Index target) const;
    Polyline detour(Point start, double x, Index target) const;
    Point freeEntry(double fromX, Index target) const;
    double freeX(double wished, double step, double top, double bottom, Index target) const;
    double freeY(double wished, double step, double fromX, double toX, Index target) const;
    Point portOf(const Edge& edge) const { return {m_boxes[edge.from].left + edge.port, m_boxes[edge.from].bottom}; }
    bool isClear(const Polyline& line) const;

    std::span<const Box> m_boxes;
    int m_searchesLeft;
    Traffic m_traffic;
};

} // namespace irloom::layout
