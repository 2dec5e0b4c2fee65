#pragma once

#include "views/layout/Loops.h"

#include <cstdint>

namespace irloom::layout {

/// What takes room in a layer: a node, or a trunk on its way down or up to one.
struct Slot {
    enum class Kind : std::uint8_t { Node, Descending, Climbing };

    Kind kind = Kind::Node;
    /// The node itself, or the trunk's target.
    Index node = 0;
    Index rank = 0;
    double width = 0;
    double height = 0;
    /// Its index in the layer.
    Index position = 0;
    double left = 0;

    bool isNode() const { return kind == Kind::Node; }
};

/// A step of an edge from one slot to another, through one channel. Channel `r` lies just above layer `r`.
struct Link {
    Index from = 0;
    Index to = 0;
    Index channel = 0;
    /// Where it leaves `from` and reaches `to`, measured from their left sides.
    double exit = 0;
    double entry = 0;
    /// From 0 to 1: which way it should lean among the links that leave `from`.
    double lean = 0.5;
    /// The step after it, unless `to` is a node.
    Index next = none;
    /// Whether it goes straight into the left side of `to`, and so needs no track.
    bool entersSide = false;
    double trackY = 0;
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
};

/// Leaves the rows empty.
Layers buildLayers(const Graph& graph, const Loops& loops, const std::vector<Index>& ranks);

} // namespace irloom::layout
