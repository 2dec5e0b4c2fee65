#include "views/layout/phases/Ranks.h"

#include <algorithm>

namespace irloom::layout {
namespace {

/// A loop with many checks has many exits that only trap. Below it they would make the drawing wide, and their edges
/// long.
constexpr Index mostDeadEndsBelow = 3;

/// `below` ranks at least `distance` under the item that holds this.
struct Constraint {
    Index below;
    Index distance;
};
using Constraints = std::vector<std::vector<Constraint>>;

bool pointsDown(const Edge& edge, const Loops& loops) {
    return !loops.isBackEdge(edge) && loops.isReachable(edge.from) == loops.isReachable(edge.to);
}

/// For each edge, the loop that its target must stand below, or `none`.
std::vector<Index> loopsToClear(const Graph& graph, const Loops& loops) {
    const auto isDeadEnd = [&](Index node) { return loops.edgesFrom(node).empty(); };
    std::vector<Index> cleared;
    std::vector<Index> deadEnds(graph.nodes.size());
    std::vector<bool> counted(graph.nodes.size());
    for (const Edge& edge : graph.edges) {
        const Index left = cleared.emplace_back(pointsDown(edge, loops) ? loops.loopLeftBy(edge) : none);
        if (left != none && isDeadEnd(edge.to) && !counted[edge.to]) {
            counted[edge.to] = true;
            ++deadEnds[left];
        }
    }
    for (Index i = 0; i < cleared.size(); ++i)
        if (cleared[i] != none && isDeadEnd(graph.edges[i].to) && deadEnds[cleared[i]] > mostDeadEndsBelow)
            cleared[i] = none;
    return cleared;
}

std::vector<Index> homesOf(const Graph& graph, const Loops& loops, const std::vector<Index>& cleared) {
    std::vector<Index> homes;
    for (Index node = 0; node < graph.nodes.size(); ++node)
        homes.push_back(loops.loopOf(node));
    std::vector<Index> sources(graph.nodes.size(), none);
    for (Index i = 0; i < graph.edges.size(); ++i) {
        const Edge& edge = graph.edges[i];
        if (!pointsDown(edge, loops) || !loops.edgesFrom(edge.to).empty())
            continue;
        if (sources[edge.to] == none && cleared[i] == none)
            homes[edge.to] = loops.loopOf(edge.from);
        else if (sources[edge.to] != edge.from)
            homes[edge.to] = none;
        sources[edge.to] = edge.from;
    }
    return homes;
}

/// Over the nodes, followed by one more item for each that stands for the bottom of the loop that it heads.
Constraints constraintsOf(const Graph& graph, const Loops& loops, const std::vector<Index>& cleared) {
    const Index count = graph.nodes.size();
    Constraints constraints(2 * count);
    for (Index node = 0; node < count; ++node) {
        const Index loop = loops.loopOf(node);
        if (loop != none)
            constraints[node].push_back({count + loop, 0});
        if (loop == node && loops.parentOf(loop) != none)
            constraints[count + loop].push_back({count + loops.parentOf(loop), 0});
    }
    for (Index i = 0; i < graph.edges.size(); ++i)
        if (const Edge& edge = graph.edges[i]; pointsDown(edge, loops))
            constraints[cleared[i] == none ? edge.from : count + cleared[i]].push_back({edge.to, 1});
    return constraints;
}

std::vector<Index> longestPaths(const Constraints& constraints, std::vector<Index> ranks) {
    std::vector<Index> waitingFor(constraints.size());
    for (const auto& list : constraints)
        for (const Constraint& constraint : list)
            ++waitingFor[constraint.below];
    std::vector<Index> ready;
    for (Index item = 0; item < constraints.size(); ++item)
        if (waitingFor[item] == 0)
            ready.push_back(item);
    ranks.resize(constraints.size());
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

Ranking rankNodes(const Graph& graph, const Loops& loops, const std::vector<Index>& leastRanks) {
    const std::vector<Index> cleared = loopsToClear(graph, loops);
    std::vector<Index> ranks = longestPaths(constraintsOf(graph, loops, cleared), leastRanks);
    ranks.resize(graph.nodes.size());
    sinkUnreachable(graph, loops, ranks);
    return {std::move(ranks), homesOf(graph, loops, cleared)};
}

} // namespace irloom::layout
