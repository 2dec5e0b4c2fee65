#include "tests/layout/Graphs.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <ranges>
#include <set>

namespace irloom::layout {
namespace {

bool alwaysHolds(const std::function<void(const Graph&, const Drawing&)>& rule) {
    return rc::check([&] {
        const Graph graph = randomGraph();
        rule(graph, layOut(graph));
    });
}

auto nodesOf(const Graph& graph) {
    return std::views::iota(Index{0}, graph.nodes.size());
}

/// The nodes that `header` dominates and that lead back to it through such nodes: empty if it heads no natural loop.
std::vector<Index> naturalLoop(const Graph& graph, Index header) {
    const std::vector<bool> live = reachableFrom(graph, 0);
    const std::vector<bool> bypassing = reachableFrom(graph, 0, header);
    Graph reversed{graph.nodes, {}};
    for (const Edge& edge : graph.edges)
        if (live[edge.from] && !bypassing[edge.from])
            reversed.edges.push_back({edge.to, edge.from});
    const std::vector<bool> leadsBack = reachableFrom(reversed, header);
    std::vector<Index> body;
    if (std::ranges::count(reversed.edges, header, &Edge::from) > 0)
        std::ranges::copy_if(nodesOf(graph), std::back_inserter(body), [&](Index node) { return leadsBack[node]; });
    return body;
}

/// If it is not, a natural loop can be a part of a larger, irreducible one with the same header.
bool isReducible(const Graph& graph, const Drawing& drawing) {
    return std::ranges::none_of(std::views::iota(Index{0}, graph.edges.size()), [&](Index i) {
        return drawing.routes[i].closesLoop && reachableFrom(graph, 0, graph.edges[i].to)[graph.edges[i].from];
    });
}

bool isDeadEnd(const Graph& graph, Index node) {
    return std::ranges::count(graph.edges, node, &Edge::from) == 0;
}

/// Whether `node` is one of more than three dead ends that `body` leads to.
bool isOneOfManyDeadEnds(const Graph& graph, Index node, const std::vector<Index>& body) {
    std::set<Index> deadEnds;
    for (const Edge& edge : graph.edges)
        if (std::ranges::binary_search(body, edge.from) && isDeadEnd(graph, edge.to))
            deadEnds.insert(edge.to);
    return deadEnds.size() > 3 && deadEnds.contains(node);
}

bool mayStandBeside(const Graph& graph, Index node) {
    return isDeadEnd(graph, node) && std::ranges::any_of(nodesOf(graph), [&](Index header) {
               return isOneOfManyDeadEnds(graph, node, naturalLoop(graph, header));
           });
}

bool standsLeftOf(const Box& a, const Box& b) {
    return a.top == b.top && a.right < b.left;
}

TEST(LayoutRules, EdgesAreOrthogonalAndNothingOverlapsABlock) {
    EXPECT_TRUE(alwaysHolds(assertSound));
}

TEST(LayoutRules, OnlyEdgesToOneTargetShareATrack) {
    EXPECT_TRUE(alwaysHolds(assertNoSharedTrack));
}

TEST(LayoutRules, OnlyEdgesOfACycleClimb) {
    EXPECT_TRUE(alwaysHolds([](const Graph& graph, const Drawing& drawing) {
        const std::vector<bool> live = reachableFrom(graph, 0);
        for (Index i = 0; i < graph.edges.size(); ++i) {
            const Edge& edge = graph.edges[i];
            if (live[edge.from] && drawing.boxes[edge.to].top < drawing.boxes[edge.from].bottom)
                RC_ASSERT(drawing.routes[i].closesLoop && reachableFrom(graph, edge.to)[edge.from]);
        }
    }));
}

TEST(LayoutRules, ADominatorStandsAboveWhatItDominates) {
    EXPECT_TRUE(alwaysHolds([](const Graph& graph, const Drawing& drawing) {
        const std::vector<bool> live = reachableFrom(graph, 0);
        for (const Index dominator : nodesOf(graph)) {
            const std::vector<bool> bypassing = reachableFrom(graph, 0, dominator);
            for (const Index node : nodesOf(graph))
                if (node != dominator && live[node] && !bypassing[node])
                    RC_ASSERT(drawing.boxes[dominator].bottom < drawing.boxes[node].top);
        }
    }));
}

TEST(LayoutRules, ALoopsExitsStandBelowItsBody) {
    EXPECT_TRUE(alwaysHolds([](const Graph& graph, const Drawing& drawing) {
        RC_PRE(isReducible(graph, drawing));
        for (const Index header : nodesOf(graph)) {
            const std::vector<Index> body = naturalLoop(graph, header);
            for (Index i = 0; i < graph.edges.size(); ++i) {
                const Edge& edge = graph.edges[i];
                if (std::ranges::binary_search(body, edge.from) && !std::ranges::binary_search(body, edge.to) &&
                    !drawing.routes[i].closesLoop && !mayStandBeside(graph, edge.to))
                    for (const Index member : body)
                        RC_ASSERT(drawing.boxes[member].bottom < drawing.boxes[edge.to].top);
            }
        }
    }));
}

TEST(LayoutRules, NoOtherBlockStandsBetweenThoseOfALoop) {
    EXPECT_TRUE(alwaysHolds([](const Graph& graph, const Drawing& drawing) {
        RC_PRE(isReducible(graph, drawing));
        for (const Index header : nodesOf(graph)) {
            const std::vector<Index> body = naturalLoop(graph, header);
            for (const Index node : nodesOf(graph)) {
                const auto onLeft = [&](Index i) { return standsLeftOf(drawing.boxes[i], drawing.boxes[node]); };
                const auto onRight = [&](Index i) { return standsLeftOf(drawing.boxes[node], drawing.boxes[i]); };
                if (std::ranges::any_of(body, onLeft) && std::ranges::any_of(body, onRight))
                    RC_ASSERT(std::ranges::binary_search(body, node) || mayStandBeside(graph, node));
            }
        }
    }));
}

/// Whether wherever `line` climbs beside `box`, it does so on the given side.
bool climbsOnSide(const Polyline& line, const Box& box, bool onLeft) {
    return std::ranges::adjacent_find(line, [&](Point a, Point b) {
               return b.y < a.y && b.y < box.bottom && a.y > box.top && (a.x < box.left) != onLeft;
           }) == line.end();
}

TEST(LayoutRules, ALoopsBackEdgesRunUpOneSideOfIt) {
    EXPECT_TRUE(alwaysHolds([](const Graph& graph, const Drawing& drawing) {
        std::map<Index, Point> arrivals;
        for (Index i = 0; i < graph.edges.size(); ++i) {
            if (!drawing.routes[i].closesLoop)
                continue;
            const Index header = graph.edges[i].to;
            const Polyline& line = drawing.routes[i].points;
            RC_ASSERT(arrivals.try_emplace(header, line.back()).first->second == line.back());
            for (const Index member : naturalLoop(graph, header))
                RC_ASSERT(climbsOnSide(line, drawing.boxes[member], line.back().x == drawing.boxes[header].left));
        }
    }));
}

TEST(LayoutRules, StraightLineCodeIsStraight) {
    EXPECT_TRUE(alwaysHolds([](const Graph& graph, const Drawing& drawing) {
        const std::vector<bool> live = reachableFrom(graph, 0);
        for (Index i = 0; i < graph.edges.size(); ++i) {
            const Edge& edge = graph.edges[i];
            if (!live[edge.from] || edge.to == 0 || std::ranges::count(graph.edges, edge.from, &Edge::from) > 1 ||
                std::ranges::count(graph.edges, edge.to, &Edge::to) > 1)
                continue;
            RC_ASSERT(drawing.routes[i].points.size() == 2U);
            RC_ASSERT(std::abs(drawing.boxes[edge.from].centreX() - drawing.boxes[edge.to].centreX()) < 1);
        }
    }));
}

TEST(LayoutRules, UnreachableBlocksStandRightOfAllOthers) {
    EXPECT_TRUE(alwaysHolds([](const Graph& graph, const Drawing& drawing) {
        const std::vector<bool> live = reachableFrom(graph, 0);
        for (const Index node : nodesOf(graph))
            for (const Index other : nodesOf(graph))
                if (live[node] && !live[other])
                    RC_ASSERT(drawing.boxes[node].right < drawing.boxes[other].left);
    }));
}

TEST(LayoutRules, TheSameGraphGivesTheSameDrawing) {
    EXPECT_TRUE(alwaysHolds([](const Graph& graph, const Drawing& drawing) {
        const Drawing again = layOut(graph);
        RC_ASSERT(again.boxes == drawing.boxes);
        RC_ASSERT(std::ranges::equal(again.routes, drawing.routes, {}, &Route::points, &Route::points));
    }));
}

TEST(LayoutRules, SizesNeverChangeTheOrder) {
    EXPECT_TRUE(rc::check([] {
        const Successors successors = randomSuccessors();
        const Graph graph = graphOf(successors);
        const std::vector<bool> live = reachableFrom(graph, 0);
        const std::vector<Box> before = layOut(graph).boxes;
        const std::vector<Box> after = layOut(withRandomSizes(successors)).boxes;
        for (const Index a : nodesOf(graph)) {
            for (const Index b : nodesOf(graph)) {
                if (!live[a] || !live[b])
                    continue;
                RC_ASSERT((before[a].top < before[b].top) == (after[a].top < after[b].top));
                RC_ASSERT(standsLeftOf(before[a], before[b]) == standsLeftOf(after[a], after[b]));
            }
        }
    }));
}

/// Places up to three nodes, which keep clear of each other but of nothing else.
void placeSome(Graph& graph) {
    const auto coordinate = [](int from, int to) { return *rc::gen::resize(100, rc::gen::inRange(from, to)) + 0.5; };
    for (int band = *rc::gen::element(0, 1, 2); band >= 0; --band)
        graph.nodes[*rc::gen::inRange<Index>(0, graph.nodes.size())].place = {coordinate(-600, 600),
                                                                              (600 * band) + coordinate(-100, 200)};
}

TEST(LayoutRules, PlacedBlocksStayPutAndAllElseGoesAround) {
    EXPECT_TRUE(rc::check([] {
        Graph graph = randomGraph();
        placeSome(graph);
        const Drawing drawing = layOut(graph);
        for (const Index node : nodesOf(graph))
            if (const auto& place = graph.nodes[node].place)
                RC_ASSERT((Point{drawing.boxes[node].left, drawing.boxes[node].top} == *place));
        assertSound(graph, drawing);
        assertNoSharedTrack(graph, drawing);
    }));
}

} // namespace
} // namespace irloom::layout
