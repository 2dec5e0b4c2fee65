#include "views/layout/phases/Ranks.h"

#include <algorithm>

namespace irloom::layout {
namespace {

/// A loop with many checks has many exits that only trap. In one layer they would make the drawing very wide.
constexpr Index deadEndsPerRow = 3;

/// `below` ranks at least `distance` under the item that holds this.
struct Constraint {
    Index below;
    Index distance;
};
using Constraints = std::vector<std::vector<Constraint>>;

bool pointsDown(const Edge& edge, const Loops& loops) {
    return !loops.isBackEdge(edge) && loops.isReachable(edge.from) == loops.isReachable(edge.to);
}

/// Over the nodes, followed by one more item for each that stands for the bottom of the loop that it heads.
Constraints constraintsOf(const Graph& graph, const Loops& loops) {
    const Index count = graph.nodes.size();
    Constraints constraints(2 * count);
    for (Index node = 0; node < count; ++node) {
        const Index loop = loops.loopOf(node);
        if (loop != none)
            constraints[node].push_back({count + loop, 0});
        if (loop == node && loops.parentOf(loop) != none)
            constraints[count + loop].push_back({count + loops.parentOf(loop), 0});
    }
    std::vector<Index> deadEnds(count);
    std::vector<bool> counted(count);
    for (const Edge& edge : graph.edges) {
        if (!pointsDown(edge, loops))
            continue;
        const Index left = loops.loopLeftBy(edge);
        const bool isDeadEnd = left != none && loops.edgesFrom(edge.to).empty();
        const Index row = isDeadEnd && !counted[edge.to] ? deadEnds[left]++ / deadEndsPerRow : 0;
        counted[edge.to] = counted[edge.to] || isDeadEnd;
        constraints[left == none ? edge.from : count + left].push_back({edge.to, 1 + row});
    }
    return constraints;
}

std::vector<Index> longestPaths(const Constraints& constraints) {
    std::vector<Index> waitingFor(constraints.size());
    for (const auto& list : constraints)
        for (const Constraint& constraint : list)
            ++waitingFor[constraint.below];
    std::vector<Index> ready;
    for (Index item = 0; item < constraints.size(); ++item)
        if (waitingFor[item] == 0)
            ready.push_back(item);
    std::vector<Index> ranks(constraints.size());
    for (Index i = 0; i < ready.size(); ++i) {
        const Index item = ready[i];
        for (const auto [below, distance] : constraints[item]) {
            ranks[below] = std::max(ranks[below], ranks[item] + distance);
            if (--waitingFor[below] == 0)
                ready.push_back(below);
        }
    }
    return ranks;
}

/// Brings unreachable code down to just above what it branches to, which keeps those edges short.
void sinkUnreachable(const Graph& graph, const Loops& loops, std::vector<Index>& ranks) {
    for (Index i = graph.nodes.size(); i-- > 0;) {
        const Index node = loops.reversePostorder()[i];
        if (loops.isReachable(node) || loops.loopOf(node) != none)
            continue;
        Index highest = none;
        for (const Index edge : loops.edgesFrom(node))
            highest = std::min(highest, ranks[graph.edges[edge].to]);
        if (highest != none && highest > ranks[node])
            ranks[node] = highest - 1;
    }
}

} // namespace

std::vector<Index> rankNodes(const Graph& graph, const Loops& loops) {
    std::vector<Index> ranks = longestPaths(constraintsOf(graph, loops));
    ranks.resize(graph.nodes.size());
    sinkUnreachable(graph, loops, ranks);
    return ranks;
}

} // namespace irloom::layout
