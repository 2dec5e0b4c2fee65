#include "tests/layout/Graphs.h"
#include "views/layout/placing/Placement.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <numeric>

namespace irloom::layout {
namespace {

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

TEST(Layout, DeeplyNestedLoopsKeepApart) {
    constexpr Index depth = 300;
    Successors nest((2 * depth) + 1);
    for (Index level = 0; level < depth; ++level) {
        nest[level] = {level + 1};
        nest[(2 * depth) - 1 - level] = {level, (2 * depth) - level};
    }
    const Graph graph = graphOf(nest);
    const Drawing drawing = layOut(graph);
    assertSound(graph, drawing);
    assertNoSharedTrack(graph, drawing);
}

TEST(Layout, ABackEdgeClimbsOnTheSideAwayFromTheExit) {
    const Drawing leftExit = layOut(graphOf({{1}, {4, 2}, {3}, {1}, {}}));
    EXPECT_LT(std::ranges::min(leftExit.routes[1].points, {}, &Point::x).x, leftExit.boxes[2].left);
    EXPECT_EQ(leftExit.routes.back().points.back().x, leftExit.boxes[1].right);

    const Drawing rightExit = layOut(graphOf({{1}, {2, 4}, {3}, {1}, {}}));
    EXPECT_GT(std::ranges::max(rightExit.routes[2].points, {}, &Point::x).x, rightExit.boxes[2].right);
    EXPECT_EQ(rightExit.routes.back().points.back().x, rightExit.boxes[1].left);
}

TEST(Layout, EdgesThatSwapColumnsKeepApart) {
    const Graph graph = graphOf({{1, 2}, {3, 4}, {3, 4}, {5, 5}, {4, 5}, {}});
    assertNoSharedTrack(graph, layOut(graph));
}

Graph switchOf(Index cases) {
    Successors successors(cases + 2, {cases + 1});
    successors.front().resize(cases);
    std::iota(successors.front().begin(), successors.front().end(), 1);
    successors.back().clear();
    return graphOf(successors);
}

TEST(Layout, TheEdgesOfAPlacedSwitchKeepApart) {
    Graph graph = switchOf(40);
    graph.nodes.front().place = {-300, -40};
    const Drawing drawing = layOut(graph);
    assertSound(graph, drawing);
    assertNoSharedTrack(graph, drawing);
}

TEST(Layout, TheCasesOfALargeSwitchStandInOneRowInTheirOrder) {
    constexpr Index cases = 500;
    const Graph graph = switchOf(cases);
    const Drawing drawing = layOut(graph);
    assertSound(graph, drawing);
    assertNoSharedTrack(graph, drawing);
    for (Index node = 1; node < cases; ++node) {
        EXPECT_EQ(drawing.boxes[node].top, drawing.boxes[node + 1].top);
        EXPECT_LT(drawing.boxes[node].right, drawing.boxes[node + 1].left);
    }
}

TEST(Layout, ADraggedBlocksEdgesKeepOffTheOthers) {
    const Graph graph = graphOf({{1, 2}, {3}, {3}, {}});
    for (int x = 300; x < 600; x += 7) {
        Drawing drawing = layOut(graph);
        const Point corner{static_cast<double>(x), drawing.boxes[1].top};
        EXPECT_EQ(dragNodes(graph, {{1, corner}}, drawing), (std::vector<Index>{0, 2}));
        assertSound(graph, drawing);
        assertNoSharedTrack(graph, drawing);
    }
}

TEST(Layout, AnUnreachableBlockIsSetAsideAndMovesNothing) {
    const Drawing before = layOut(graphOf({{1, 2}, {}, {}}));
    const Drawing after = layOut(graphOf({{1, 2}, {}, {}, {}}));
    EXPECT_TRUE(std::equal(before.boxes.begin(), before.boxes.end(), after.boxes.begin()));
    EXPECT_GT(after.boxes[3].left, after.boxes[2].right);
}

} // namespace
} // namespace irloom::layout
