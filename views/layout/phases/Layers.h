#pragma once

#include "views/layout/phases/Loops.h"

#include <cstdint>

namespace irloom::layout {

/// What takes room in a layer: a node, or a trunk on its way down or up to one.
struct Slot {
    enum class Kind : std::uint8_t { Node, Descending, Climbing };

    Kind kind = Kind::Node;
    /// The node itself, or the trunk's target.
    Index node = 0;
    Index rank = 0;
    /// The innermost loop that it stands in. A trunk of back edges stands in the loop that they close.
    Index loop = none;
    /// Whether it is, or comes from, unreachable code.
    bool isAside = false;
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
};

/// Leaves the rows empty. The links that leave a node are in the order of its ports.
Layers buildLayers(const Graph& graph, const Loops& loops, const std::vector<Index>& ranks);

} // namespace irloom::layout
