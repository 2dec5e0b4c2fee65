#include "views/layout/phases/Trials.h"

#include <utility>

namespace irloom::layout {

Trials::Trials(Layers& layers, const Loops& loops, Choices choices)
    : m_layers(layers), m_choices(std::move(choices)), m_sorter(layers, loops, m_choices), m_counter(layers),
      m_costs(layers.rows.size()), m_rowsTried(layers.rows.size()), m_costsTried(layers.rows.size()) {
    for (Index rank = 0; rank < m_layers.rows.size(); ++rank)
        m_sorter.sort(rank);
    for (Index rank = 0; rank < m_layers.rows.size(); ++rank)
        m_total += m_costs[rank] = m_counter.costBelow(rank);
}

bool Trials::follow(Index rank) {
    const Index end = sortFrom(rank);
    if (end > rank && keepIfBetter(rank == 0 ? 0 : rank - 1, end))
        return true;
    restore(rank, end);
    return false;
}

/// Returns the first rank that stays as it was, and so do all below it.
Index Trials::sortFrom(Index rank) {
    for (; rank < m_layers.rows.size(); ++rank) {
        m_rowsTried[rank] = m_layers.rows[rank];
        m_sorter.sort(rank);
        m_effort += m_layers.rows[rank].size();
        if (m_layers.rows[rank] == m_rowsTried[rank])
            break;
    }
    return rank;
}

bool Trials::keepIfBetter(Index begin, Index end) {
    std::size_t total = m_total;
    for (Index rank = begin; rank < end; ++rank)
        total -= m_costs[rank];
    for (Index rank = begin; rank < end && total < m_total; ++rank)
        total += m_costsTried[rank] = m_counter.costBelow(rank);
    if (total >= m_total)
        return false;
    m_total = total;
    for (Index rank = begin; rank < end; ++rank)
        m_costs[rank] = m_costsTried[rank];
    return true;
}

void Trials::restore(Index begin, Index end) {
    for (Index rank = begin; rank < end; ++rank) {
        std::vector<Index>& row = m_layers.rows[rank];
        row.swap(m_rowsTried[rank]);
        for (Index i = 0; i < row.size(); ++i)
            m_layers.slots[row[i]].position = i;
    }
}

} // namespace irloom::layout
