#pragma once

#include "views/layout/phases/Layers.h"

namespace irloom::layout {

/// Which of the links from above a slot stands under. By habit a trunk goes straight on and a node takes their mean.
enum class Guide : std::uint8_t { Habit, Leftmost, Rightmost };
enum class Side : std::uint8_t { Left, Right };

/// All that is free in the order of a drawing. Given these, each row follows from the one above.
struct Choices {
    /// For each link, from 0 to 1: where it heads among those that leave its node.
    std::vector<double> leans;
    /// For each slot.
    std::vector<Guide> guides;
    /// For each loop, where its back edges climb.
    std::vector<Side> sides;
};

/// Sorts a row under the one above, keeping each loop's slots together. Straight-line code never crosses itself.
class RowSorter {
public:
    RowSorter(Layers& layers, const Loops& loops, const Choices& choices);

    void sort(Index rank);
    bool isJoin(Index slot) const { return m_above[slot].size() > 1; }

private:
    struct Source {
        Index slot;
        Index link;
    };

    /// A slot or a loop, in the tree of what the row's loops hold.
    struct Item {
        double key = 0;
        Index parent = none;
        Index firstChild = none;
        Index nextSibling = none;
        bool isListed = false;
        bool followsTrunk = false;
    };

    double keyOf(Index slot) const;
    Index itemOf(Index loop) const { return loop == none ? m_items.size() - 1 : m_layers.slots.size() + loop; }
    void list(Index slot);
    void flatten(std::vector<Index>& row);

    Layers& m_layers;
    const Choices& m_choices;
    std::vector<std::vector<Source>> m_above;
    /// For a node that only lanes lead to, this gives the order in which they arrive.
    std::vector<Index> m_laneLengths;
    /// The slots, then a loop for each node, then the root.
    std::vector<Item> m_items;
    std::vector<Index> m_listed;
};

} // namespace irloom::layout
