#include "views/layout/phases/Order.h"

#include "views/layout/phases/Crossings.h"
#include "views/layout/phases/Rows.h"

#include <algorithm>

namespace irloom::layout {
namespace {

/// How many slots the search may sort: enough to finish on a small function, and linear on a large one.
constexpr std::size_t baseEffort = 40'000;
constexpr std::size_t effortPerNode = 10;
/// The cases of a larger switch stay in the order of their ports.
constexpr std::size_t mostPortsReordered = 8;

using Branches = std::vector<std::vector<Index>>;

/// For each node, the links that leave it, in the order of its ports.
Branches branchesOf(const Layers& layers, Index nodeCount) {
    Branches branches(nodeCount);
    for (const Index link : layers.firstLink)
        branches[layers.links[link].from].push_back(link);
    return branches;
}

/// Back edges climb on the left, unless most exits of their loop leave by a port on that side.
std::vector<Side> sidesAwayFromExits(const Layers& layers, const Loops& loops, const Branches& branches) {
    std::vector<int> leftExits(branches.size());
    for (Index node = 0; node < branches.size(); ++node) {
        const auto leaves = [&](Index link) {
            return loops.loopLeftBy({node, layers.slots[layers.links[link].to].node}) != none;
        };
        if (const Index loop = loops.loopOf(node); loop != none)
            leftExits[loop] += (leaves(branches[node].front()) ? 1 : 0) - (leaves(branches[node].back()) ? 1 : 0);
    }
    std::vector<Side> sides(branches.size());
    std::ranges::transform(leftExits, sides.begin(), [](int lead) { return lead > 0 ? Side::Right : Side::Left; });
    return sides;
}

Choices naturalChoices(const Layers& layers, const Loops& loops, const Branches& branches) {
    Choices choices{std::vector(layers.links.size(), 0.5), std::vector(layers.slots.size(), Guide::Habit),
                    sidesAwayFromExits(layers, loops, branches)};
    for (const std::vector<Index>& links : branches)
        for (Index i = 0; i < links.size(); ++i)
            choices.leans[links[i]] = static_cast<double>(i + 1) / static_cast<double>(links.size() + 1);
    return choices;
}

/// Starts with every branch in the order of its ports, and changes one choice at a time where that saves crossings.
class Search {
public:
    Search(Layers& layers, const Loops& loops)
        : m_layers(layers), m_loops(loops), m_branches(branchesOf(layers, loops.reversePostorder().size())),
          m_choices(naturalChoices(layers, loops, m_branches)), m_sorter(layers, loops, m_choices), m_counter(layers),
          m_rowsTried(layers.rows.size()), m_crossingsTried(layers.rows.size()) {}

    void run() {
        for (Index rank = 0; rank < m_layers.rows.size(); ++rank)
            m_sorter.sort(rank);
        for (Index rank = 0; rank < m_layers.rows.size(); ++rank)
            m_total += m_crossings.emplace_back(m_counter.countBelow(rank));
        for (std::size_t before = none; m_total < before;) {
            before = m_total;
            for (Index slot = 0; slot < m_layers.slots.size() && mayGoOn(); ++slot)
                improve(slot);
        }
    }

private:
    bool mayGoOn() const { return m_total > 0 && m_effort < baseEffort + (effortPerNode * m_branches.size()); }

    void improve(Index slot) {
        const Index rank = m_layers.slots[slot].rank;
        if (m_sorter.isJoin(slot))
            for (const Guide guide : {Guide::Leftmost, Guide::Rightmost})
                attempt(m_choices.guides[slot], guide, rank);
        if (!m_layers.slots[slot].isNode())
            return;
        if (m_loops.loopOf(slot) == slot)
            attempt(m_choices.sides[slot], m_choices.sides[slot] == Side::Left ? Side::Right : Side::Left, rank);
        if (m_branches[slot].size() > 1 && m_branches[slot].size() <= mostPortsReordered)
            improveBranch(m_branches[slot], rank + 1);
    }

    /// Tries each link on the far left and on the far right of the others.
    void improveBranch(const std::vector<Index>& links, Index rank) {
        const auto leanOf = [&](Index link) { return m_choices.leans[link]; };
        for (Index i = links.size() == 2 ? 1 : 0; i < links.size(); ++i) {
            const auto [leftmost, rightmost] = std::ranges::minmax(links, {}, leanOf);
            if (links[i] != leftmost)
                attempt(m_choices.leans[links[i]], leanOf(leftmost) / 2, rank);
            if (links[i] != rightmost)
                attempt(m_choices.leans[links[i]], (leanOf(rightmost) + 1) / 2, rank);
        }
    }

    /// `rank` is the first that the choice bears on.
    template <typename Value>
    void attempt(Value& choice, Value value, Index rank) {
        if (choice == value || rank == m_layers.rows.size() || !mayGoOn())
            return;
        std::swap(choice, value);
        const Index end = sortFrom(rank);
        if (end > rank && keepIfBetter(rank == 0 ? 0 : rank - 1, end))
            return;
        choice = value;
        restore(rank, end);
    }

    /// Returns the first rank that stays as it was, and so do all below it.
    Index sortFrom(Index rank) {
        for (; rank < m_layers.rows.size(); ++rank) {
            m_rowsTried[rank] = m_layers.rows[rank];
            m_sorter.sort(rank);
            m_effort += m_layers.rows[rank].size();
            if (m_layers.rows[rank] == m_rowsTried[rank])
                break;
        }
        return rank;
    }

    bool keepIfBetter(Index begin, Index end) {
        std::size_t total = m_total;
        for (Index rank = begin; rank < end; ++rank) {
            m_crossingsTried[rank] = m_counter.countBelow(rank);
            total = total + m_crossingsTried[rank] - m_crossings[rank];
        }
        if (total >= m_total)
            return false;
        m_total = total;
        for (Index rank = begin; rank < end; ++rank)
            m_crossings[rank] = m_crossingsTried[rank];
        return true;
    }

    void restore(Index begin, Index end) {
        for (Index rank = begin; rank < end; ++rank) {
            std::vector<Index>& row = m_layers.rows[rank];
            row.swap(m_rowsTried[rank]);
            for (Index i = 0; i < row.size(); ++i)
                m_layers.slots[row[i]].position = i;
        }
    }

    Layers& m_layers;
    const Loops& m_loops;
    Branches m_branches;
    Choices m_choices;
    RowSorter m_sorter;
    CrossingCounter m_counter;
    /// Below each rank, and in all.
    std::vector<std::size_t> m_crossings;
    std::size_t m_total = 0;
    std::size_t m_effort = 0;
    std::vector<std::vector<Index>> m_rowsTried;
    std::vector<std::size_t> m_crossingsTried;
};

} // namespace

void orderLayers(Layers& layers, const Loops& loops) {
    for (Index slot = 0; slot < layers.slots.size(); ++slot)
        layers.rows[layers.slots[slot].rank].push_back(slot);
    Search(layers, loops).run();
}

} // namespace irloom::layout
