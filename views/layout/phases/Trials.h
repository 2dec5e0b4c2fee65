#pragma once

#include "views/layout/phases/Crossings.h"
#include "views/layout/phases/Rows.h"

namespace irloom::layout {

/// Keeps the rows in the order that `choices` gives them, and knows what that order costs.
class Trials {
public:
    Trials(Layers& layers, const Loops& loops, Choices choices);

    /// Sets one of `choices()`, if that lowers the cost. `rank` is the first that it bears on.
    template <typename Value>
    void attempt(Value& choice, Value value, Index rank) {
        if (choice == value || rank == m_layers.rows.size())
            return;
        std::swap(choice, value);
        if (!follow(rank))
            choice = value;
    }

    Choices& choices() { return m_choices; }
    bool isJoin(Index slot) const { return m_sorter.isJoin(slot); }
    std::size_t cost() const { return m_total; }
    std::size_t costBelow(Index rank) const { return m_costs[rank]; }
    /// How many slots it has sorted.
    std::size_t effort() const { return m_effort; }

private:
    bool follow(Index rank);
    Index sortFrom(Index rank);
    bool keepIfBetter(Index begin, Index end);
    void restore(Index begin, Index end);

    Layers& m_layers;
    Choices m_choices;
    RowSorter m_sorter;
    CrossingCounter m_counter;
    /// Below each rank, and in all.
    std::vector<std::size_t> m_costs;
    std::size_t m_total = 0;
    std::size_t m_effort = 0;
    std::vector<std::vector<Index>> m_rowsTried;
    std::vector<std::size_t> m_costsTried;
};

} // namespace irloom::layout
