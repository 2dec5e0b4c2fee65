#include "tests/layout/Shapes.h"
#include "views/layout/Layout.h"

#include <gtest/gtest.h>

#include <random>

namespace irloom::layout {

namespace {

bool cross(const Polyline& one, const Polyline& other) {
    for (Index i = 1; i < one.size(); ++i)
        for (Index k = 1; k < other.size(); ++k)
            if (Box::spanning(one[i - 1], one[i]).overlaps(Box::spanning(other[k - 1], other[k])))
                return true;
    return false;
}

/// Pairs of edges that share no node.
Index crossingsIn(const Graph& graph) {
    const Drawing drawing = layOut(graph);
    assertSound(graph, drawing);
    assertNoSharedTrack(graph, drawing);
    Index count = 0;
    for (Index i = 0; i < graph.edges.size(); ++i) {
        for (Index k = 0; k < i; ++k) {
            const Edge& a = graph.edges[i];
            const Edge& b = graph.edges[k];
            if (a.from != b.from && a.from != b.to && a.to != b.from && a.to != b.to)
                count += cross(drawing.routes[i].points, drawing.routes[k].points) ? 1 : 0;
        }
    }
    return count;
}

TEST(Crossings, ThreeNodesThatEachLeadToTheSameThreeMustCross) {
    EXPECT_GT(crossingsIn(graphOf({{1, 2, 3}, {4, 5, 6}, {4, 5, 6}, {4, 5, 6}, {}, {}, {}})), 0U);
}

TEST(Crossings, EdgesToOneNodePassOnBothSidesOfWhatLiesBetween) {
    EXPECT_EQ(crossingsIn(graphOf({{1, 2}, {4, 3}, {3, 4}, {4}, {}})), 0U);
}

TEST(Crossings, OneOfTwoJoinsStepsDown) {
    EXPECT_EQ(crossingsIn(graphOf({{1, 2}, {3, 4}, {3, 4}, {}, {}})), 0U);
}

TEST(Crossings, ManyDeadEndsStandBesideTheirTests) {
    constexpr Index count = 20;
    Successors successors = loopWithExits(count);
    successors.resize(count);
    successors.resize(2 * count);
    const Graph graph = graphOf(successors);
    EXPECT_EQ(crossingsIn(graph), 0U);
    const std::vector<Box> boxes = layOut(graph).boxes;
    for (Index test = 0; test + 1 < count; ++test)
        EXPECT_EQ(boxes[count + test].top, boxes[test + 1].top);
}

TEST(Lanes, DeepNestsAndManyExitsStayUntangled) {
    EXPECT_EQ(crossingsIn(graphOf(nestedLoops(200))), 0U);
    EXPECT_EQ(crossingsIn(graphOf(loopWithExits(250))), 0U);
}

TEST(Lanes, LongEdgesInAllDirectionsKeepApart) {
    constexpr Index count = 300;
    for (unsigned seed = 1; seed <= 6; ++seed) {
        std::mt19937 random(seed);
        Successors successors(count);
        for (Index node = 0; node + 1 < count; ++node) {
            successors[node] = {random() % 10 == 0 ? random() % count : node + 1};
            for (Index more = random() % 3; more > 0; --more)
                successors[node].push_back(random() % count);
        }
        const Graph graph = graphOf(successors);
        const Drawing drawing = layOut(graph);
        assertSound(graph, drawing);
        assertNoSharedTrack(graph, drawing);
    }
}

TEST(Stability, ABlockAddedToStraightCodeMovesNothingSideways) {
    Successors successors{{1}, {2, 3}, {5, 4}, {4, 5}, {6, 7}, {6, 7}, {1, 8}, {8}, {}};
    const std::vector<Box> before = layOut(graphOf(successors)).boxes;
    successors.front() = {successors.size()};
    successors.push_back({1});
    const std::vector<Box> after = layOut(graphOf(successors)).boxes;
    for (Index node = 0; node < before.size(); ++node)
        EXPECT_EQ(after[node].left, before[node].left);
}

} // namespace

} // namespace irloom::layout
