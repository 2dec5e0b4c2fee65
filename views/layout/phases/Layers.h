#pragma once

#include "views/layout/phases/Ranks.h"

#include <cstdint>

namespace irloom::layout {

/// What takes room in a layer: a node, or a trunk on its way down or up to one.
struct Slot {
    enum class Kind : std::uint8_t { Node, Descending, Climbing };

    Kind kind = Kind::Node;
    /// The node itself, or the trunk's target.
    Index node = 0;
    Index rank = 0;
    /// The innermost loop that it stands in. Back edges stand in the loop that they close, and exits in the one they
    /// leave.
    Index loop = none;
    /// Whether it is, or comes from, unreachable code.
    bool isAside = false;
    /// Whether its trunk runs in a lane outside the drawing. Then it is in no row, and most layers have no such slot.
    bool isInLane = false;
    double width = 0;
    double height = 0;
    /// Its index in the layer.
    Index position = 0;
    double left = 0;

    bool isNode() const { return kind == Kind::Node; }
    bool closesLoop() const { return kind == Kind::Climbing && loop == node; }
};

/// A step of an edge from one slot to another, through one channel. Channel `r` lies just above layer `r`.
struct Link {
    Index from = 0;
    Index to = 0;
    Index channel = 0;
    /// Where it leaves `from` and reaches `to`, measured from their left sides.
    double exit = 0;
    double entry = 0;
    /// How many edges take it.
    Index weight = 0;
    /// The step after it, unless `to` is a node.
    Index next = none;
    /// Whether it goes straight into a side of `to`, and so needs no track.
    bool entersSide = false;
    /// The tracks that its two ends reach. If they differ, it changes from one to the other at `jogX`.
    double exitY = 0;
    double entryY = 0;
    double jogX = 0;
};

/// The graph that the later phases fill in. The first slots are the nodes, in their order.
struct Layers {
    std::vector<Slot> slots;
    std::vector<Link> links;
    /// For each edge.
    std::vector<Index> firstLink;
    /// For each rank, its slots from left to right, and its y.
    std::vector<std::vector<Index>> rows;
    std::vector<double> tops;

    double exitX(const Link& link) const { return slots[link.from].left + link.exit; }
    double entryX(const Link& link) const { return slots[link.to].left + link.entry; }
    bool descends(const Link& link) const { return slots[link.from].rank < slots[link.to].rank; }
    /// Whether it leads from unreachable code into reachable code.
    bool rejoins(const Link& link) const { return slots[link.from].isAside != slots[link.to].isAside; }
    bool takesLane(const Link& link) const { return slots[link.from].isInLane || slots[link.to].isInLane; }
    /// Whether it has no say in where its ends stand.
    bool isSlack(const Link& link) const { return rejoins(link) || takesLane(link); }
};

/// Whether the long edges down to a node have one trunk, or one for each source.
enum class Trunks : std::uint8_t { Shared, Separate };

/// Leaves the rows empty. The links that leave a node are in the order of its ports. The number of slots is linear in
/// the size of the graph: where it would not be, the longest trunks go to lanes.
Layers buildLayers(const Graph& graph, const Loops& loops, const Ranking& ranking, Trunks trunks);

} // namespace irloom::layout
