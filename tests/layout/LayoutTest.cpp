#include "views/layout/Layout.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <cmath>

namespace irloom::layout {
namespace {

using Successors = std::vector<std::vector<Index>>;

Graph graphOf(const Successors& successors) {
    Graph graph;
    for (Index node = 0; node < successors.size(); ++node) {
        graph.nodes.push_back({200, 60});
        const auto ports = static_cast<double>(successors[node].size());
        double port = 0;
        for (const Index target : successors[node])
            graph.edges.push_back({node, target, std::floor(200 * ++port / (ports + 1))});
    }
    return graph;
}

/// Has irreducible loops, self-loops, parallel edges and unreachable nodes.
Graph randomGraph() {
    Successors successors(*rc::gen::inRange<Index>(1, 40));
    for (auto& targets : successors)
        for (int count = *rc::gen::element(0, 1, 1, 2, 2, 4); count > 0; --count)
            targets.push_back(*rc::gen::resize(100, rc::gen::inRange<Index>(0, successors.size())));
    Graph graph = graphOf(successors);
    for (Node& node : graph.nodes)
        node = {200.0 + *rc::gen::inRange(0, 300), 40.0 + *rc::gen::inRange(0, 200)};
    return graph;
}

std::vector<bool> reachableFrom(const Graph& graph, Index start) {
    std::vector<bool> reached(graph.nodes.size());
    reached[start] = true;
    for (Index round = 0; round < graph.nodes.size(); ++round)
        for (const Edge& edge : graph.edges)
            reached[edge.to] = reached[edge.to] || reached[edge.from];
    return reached;
}

void assertSound(const Graph& graph, const Drawing& drawing) {
    for (Index a = 0; a < drawing.boxes.size(); ++a)
        for (Index b = 0; b < a; ++b)
            RC_ASSERT(!drawing.boxes[a].overlaps(drawing.boxes[b]));
    for (Index i = 0; i < graph.edges.size(); ++i) {
        const Edge& edge = graph.edges[i];
        const Polyline& points = drawing.routes[i].points;
        const Box& from = drawing.boxes[edge.from];
        RC_ASSERT((points.front() == Point{from.left + edge.port, from.bottom}));
        RC_ASSERT(drawing.boxes[edge.to].grown(1).overlaps(Box::spanning(points.back(), points.back())));
        for (Index k = 1; k < points.size(); ++k)
            RC_ASSERT((points[k].x == points[k - 1].x) != (points[k].y == points[k - 1].y));
        for (const Box& box : drawing.boxes)
            RC_ASSERT(!passesThrough(points, box));
    }
}

TEST(Layout, EdgesAreOrthogonalAndNothingOverlapsABlock) {
    EXPECT_TRUE(rc::check([] {
        const Graph graph = randomGraph();
        assertSound(graph, layOut(graph));
    }));
}

TEST(Layout, OnlyEdgesOfACycleClimb) {
    EXPECT_TRUE(rc::check([] {
        const Graph graph = randomGraph();
        const Drawing drawing = layOut(graph);
        const std::vector<bool> live = reachableFrom(graph, 0);
        for (Index i = 0; i < graph.edges.size(); ++i) {
            const Edge& edge = graph.edges[i];
            if (live[edge.from] && drawing.boxes[edge.to].top < drawing.boxes[edge.from].bottom)
                RC_ASSERT(drawing.routes[i].closesLoop && reachableFrom(graph, edge.to)[edge.from]);
        }
    }));
}

TEST(Layout, PlacedBlocksStayPutAndEdgesGoAround) {
    EXPECT_TRUE(rc::check([] {
        Graph graph = randomGraph();
        const Index node = *rc::gen::inRange<Index>(0, graph.nodes.size());
        const Point place{*rc::gen::inRange(-600, 600) + 0.5, *rc::gen::inRange(-100, 1200) + 0.5};
        graph.nodes[node].place = place;
        const Drawing drawing = layOut(graph);
        RC_ASSERT((Point{drawing.boxes[node].left, drawing.boxes[node].top} == place));
        assertSound(graph, drawing);
    }));
}

TEST(Layout, BlocksPlacedAsTheyStoodKeepTheirRoutes) {
    Graph graph = graphOf({{1, 2}, {3}, {3, 0}, {}});
    const Drawing before = layOut(graph);
    for (Index node = 0; node < graph.nodes.size(); ++node)
        graph.nodes[node].place = {before.boxes[node].left + 100, before.boxes[node].top};
    const Drawing after = layOut(graph);
    for (Index edge = 0; edge < graph.edges.size(); ++edge) {
        Polyline shifted = before.routes[edge].points;
        for (Point& point : shifted)
            point.x += 100;
        EXPECT_EQ(after.routes[edge].points, shifted);
    }
}

TEST(Layout, StraightLineCodeIsStraightAtAnyDepth) {
    Successors chain(50'000);
    for (Index node = 0; node + 1 < chain.size(); ++node)
        chain[node] = {node + 1};
    const Drawing drawing = layOut(graphOf(chain));
    EXPECT_TRUE(std::ranges::all_of(drawing.boxes, [](const Box& box) { return box.centreX() == 0; }));
    EXPECT_TRUE(std::ranges::all_of(drawing.routes, [](const Route& route) { return route.points.size() == 2; }));
}

TEST(Layout, ALoopsExitStandsBelowItsBodyAndItsBackEdgeOnTheLeft) {
    const Drawing drawing = layOut(graphOf({{1}, {4, 2}, {3}, {1}, {}}));
    EXPECT_GT(drawing.boxes[4].top, drawing.boxes[3].bottom);
    const Route& back = drawing.routes.back();
    EXPECT_TRUE(back.closesLoop);
    EXPECT_LT(std::ranges::min(back.points, {}, &Point::x).x, drawing.boxes[2].left);
}

TEST(Layout, AnUnreachableBlockIsSetAsideAndMovesNothing) {
    const Drawing before = layOut(graphOf({{1, 2}, {}, {}}));
    const Drawing after = layOut(graphOf({{1, 2}, {}, {}, {}}));
    EXPECT_TRUE(std::equal(before.boxes.begin(), before.boxes.end(), after.boxes.begin()));
    EXPECT_GT(after.boxes[3].left, after.boxes[2].right);
}

} // namespace
} // namespace irloom::layout
