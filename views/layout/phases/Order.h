#pragma once

#include "views/layout/phases/Layers.h"

namespace irloom::layout {

/// What is left to wish for in an order.
struct Tangle {
    /// See `crossingCost`.
    std::size_t cost = 0;
    /// The ranks above which edges may cross, rising.
    std::vector<Index> crossedRanks;
    /// How many slots were sorted to find it.
    std::size_t effort = 0;
};

/// Fills the rows, each in an order that has few crossings.
Tangle orderLayers(Layers& layers, const Loops& loops);

} // namespace irloom::layout
