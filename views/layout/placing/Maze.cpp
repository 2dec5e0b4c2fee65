#include "views/layout/placing/Maze.h"

#include <queue>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace irloom::layout {
namespace {

constexpr std::array clearances{12.0, 7.0, 17.0, 22.0, 27.0};
constexpr double bendCost = 40;
constexpr double sharingCost = 1e6;
constexpr std::size_t guidingBoxes = 16;

double distance(const Box& box, Point point) {
    return std::max({box.left - point.x, point.x - box.right, 0.0}) +
           std::max({box.top - point.y, point.y - box.bottom, 0.0});
}

double distance(Point a, Point b) {
    return std::abs(a.x - b.x) + std::abs(a.y - b.y);
}

void sortUnique(std::vector<double>& values) {
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
}

/// Lines along which a path may run. Cells are their crossings, numbered row by row.
class Grid {
public:
    Grid(Point start, Point end, std::span<const Box> boxes, Mesh mesh) : m_xs{start.x, end.x}, m_ys{start.y, end.y} {
        std::vector<Box> guides(std::min(guidingBoxes, boxes.size()));
        const auto nearness = [&](const Box& box) { return std::min(distance(box, start), distance(box, end)); };
        std::ranges::partial_sort_copy(boxes, guides, {}, nearness, nearness);
        Box all = boxes.front();
        for (const Box& box : boxes)
            all = all.united(box);
        guides.push_back(all);
        for (const double clearance : std::span(clearances).first(mesh == Mesh::Fine ? clearances.size() : 1)) {
            for (const Box& box : guides) {
                m_xs.insert(m_xs.end(), {box.left - clearance, box.right + clearance});
                m_ys.insert(m_ys.end(), {box.top - clearance, box.bottom + clearance});
            }
        }
        sortUnique(m_xs);
        sortUnique(m_ys);
        m_blocked.resize(size());
        for (const Box& box : boxes)
            block(box);
    }

    std::size_t size() const { return m_xs.size() * m_ys.size(); }
    Point pointOf(std::size_t cell) const { return {m_xs[cell % m_xs.size()], m_ys[cell / m_xs.size()]}; }
    std::size_t cellAt(Point point) const {
        return (firstFrom(m_ys, point.y) * m_xs.size()) + firstFrom(m_xs, point.x);
    }

    /// The next cell along an axis, unless a box or the rim is in the way.
    std::optional<std::size_t> step(std::size_t cell, bool vertical, bool forward) const {
        const std::size_t stride = vertical ? m_xs.size() : 1;
        const std::size_t along = vertical ? cell / m_xs.size() : cell % m_xs.size();
        if (forward ? along + 1 == (vertical ? m_ys : m_xs).size() : along == 0)
            return std::nullopt;
        const std::size_t next = forward ? cell + stride : cell - stride;
        return m_blocked[std::min(cell, next)][vertical ? 1 : 0] ? std::nullopt : std::optional(next);
    }

private:
    static std::size_t firstFrom(const std::vector<double>& lines, double value) {
        return static_cast<std::size_t>(std::ranges::lower_bound(lines, value) - lines.begin());
    }

    /// The outermost lines lie outside all boxes, so the indices stay in range.
    void block(const Box& box) {
        for (std::size_t row = firstFrom(m_ys, box.top) - 1; m_ys[row] < box.bottom; ++row) {
            for (std::size_t column = firstFrom(m_xs, box.left) - 1; m_xs[column] < box.right; ++column) {
                auto& blocked = m_blocked[(row * m_xs.size()) + column];
                const Point point{m_xs[column], m_ys[row]};
                blocked[0] |= Box::spanning(point, {m_xs[column + 1], point.y}).overlaps(box);
                blocked[1] |= Box::spanning(point, {point.x, m_ys[row + 1]}).overlaps(box);
            }
        }
    }

    std::vector<double> m_xs;
    std::vector<double> m_ys;
    /// For each cell, the step to the right and the step down.
    std::vector<std::array<bool, 2>> m_blocked;
};

} // namespace

// A* search. A state is twice a cell, plus one if it was reached vertically.
std::optional<Polyline> searchMaze(const Maze& maze, Point start, Point end, Index target) {
    const Grid grid(start, end, maze.boxes, maze.mesh);
    const std::size_t first = (2 * grid.cellAt(start)) + 1;
    const std::size_t goal = (2 * grid.cellAt(end)) + 1;
    std::vector<double> costs(2 * grid.size(), std::numeric_limits<double>::infinity());
    std::vector<std::size_t> previous(costs.size());
    using Entry = std::pair<double, std::size_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    queue.emplace(costs[first] = 0, first);
    while (!queue.empty() && queue.top().second != goal) {
        const auto [estimate, state] = queue.top();
        const double cost = costs[state];
        queue.pop();
        if (state != first && estimate > cost + distance(grid.pointOf(state / 2), end))
            continue;
        for (const auto& [vertical, forward] : {std::pair{true, true}, {true, false}, {false, true}, {false, false}}) {
            const auto cell = grid.step(state / 2, vertical, forward);
            if (!cell || (state == first && !vertical))
                continue;
            const std::size_t next = (2 * *cell) + (vertical ? 1 : 0);
            const Point from = grid.pointOf(state / 2);
            const Point to = grid.pointOf(*cell);
            double total = cost + distance(from, to) + (next % 2 == state % 2 ? 0 : bendCost);
            if (total < costs[next] && maze.traffic->isTaken(from, to, target))
                total += sharingCost;
            if (total < costs[next]) {
                previous[next] = state;
                costs[next] = total;
                queue.emplace(total + distance(to, end), next);
            }
        }
    }
    if (queue.empty() || first == goal)
        return std::nullopt;
    Polyline line;
    for (std::size_t state = goal; state != first; state = previous[state])
        extend(line, grid.pointOf(state / 2));
    extend(line, start);
    std::ranges::reverse(line);
    return line;
}

} // namespace irloom::layout
