#pragma once

#include "views/layout/phases/Layers.h"

namespace irloom::layout {

/// Two edges that swap sides just under the node that both leave are a twist. That is easy to follow, and costs 1.
constexpr std::size_t crossingCost = 4;
/// The cases of a larger switch stay in the order of their ports.
constexpr std::size_t mostPortsReordered = 8;

/// Counts the pairs of edges that cross below a row, from the order of slots and ports alone.
class CrossingCounter {
public:
    explicit CrossingCounter(const Layers& layers);

    std::size_t costBelow(Index rank);

private:
    /// A link at the bottom of a slot. `other` is in the next row, unless the link turns up.
    struct Strand {
        Index other;
        Index weight;
        bool turnsUp;
    };

    std::size_t countDescending(Index rank);
    std::size_t countTurning(Index rank);
    std::size_t countTwists(Index rank) const;

    const Layers& m_layers;
    std::vector<std::vector<Strand>> m_strands;
    std::vector<std::size_t> m_sums;
};

} // namespace irloom::layout
