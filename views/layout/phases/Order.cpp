#include "views/layout/phases/Order.h"

#include "views/layout/phases/Trials.h"

#include <algorithm>

namespace irloom::layout {

namespace {

/// How many slots the search may sort: enough to finish on a small function, and linear on a large one.
constexpr std::size_t baseEffort = 40'000;
constexpr std::size_t effortPerNode = 10;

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

/// Starts with every branch in the order of its ports, and changes one choice at a time where that lowers the cost.
class Search {
public:
    Search(Layers& layers, const Loops& loops)
        : m_layers(layers), m_loops(loops), m_branches(branchesOf(layers, loops.reversePostorder().size())),
          m_trials(layers, loops, naturalChoices(layers, loops, m_branches)) {}

    Tangle run() {
        for (std::size_t before = none; m_trials.cost() < before;) {
            before = m_trials.cost();
            for (Index slot = 0; slot < m_layers.slots.size() && mayGoOn(); ++slot)
                improve(slot);
        }
        Tangle tangle{.cost = m_trials.cost(), .effort = m_trials.effort()};
        for (Index rank = 0; rank < m_layers.rows.size(); ++rank)
            if (m_trials.costBelow(rank) >= crossingCost)
                tangle.crossedRanks.push_back(rank + 1);
        return tangle;
    }

private:
    bool mayGoOn() const {
        return m_trials.cost() > 0 && m_trials.effort() < baseEffort + (effortPerNode * m_branches.size());
    }

    void improve(Index slot) {
        Choices& choices = m_trials.choices();
        const Index rank = m_layers.slots[slot].rank;
        if (m_trials.isJoin(slot))
            for (const Guide guide : {Guide::Leftmost, Guide::Rightmost})
                m_trials.attempt(choices.guides[slot], guide, rank);
        if (!m_layers.slots[slot].isNode())
            return;
        if (m_loops.loopOf(slot) == slot)
            m_trials.attempt(choices.sides[slot], choices.sides[slot] == Side::Left ? Side::Right : Side::Left, rank);
        if (m_branches[slot].size() > 1 && m_branches[slot].size() <= mostPortsReordered)
            improveBranch(m_branches[slot], rank + 1);
    }

    /// Tries each link on the far left and on the far right of the others.
    void improveBranch(const std::vector<Index>& links, Index rank) {
        std::vector<double>& leans = m_trials.choices().leans;
        for (Index i = links.size() == 2 ? 1 : 0; i < links.size(); ++i) {
            const auto [leftmost, rightmost] = std::ranges::minmax(links, {}, [&](Index link) { return leans[link]; });
            if (links[i] != leftmost)
                m_trials.attempt(leans[links[i]], leans[leftmost] / 2, rank);
            if (links[i] != rightmost)
                m_trials.attempt(leans[links[i]], (leans[rightmost] + 1) / 2, rank);
        }
    }

    Layers& m_layers;
    const Loops& m_loops;
    Branches m_branches;
    Trials m_trials;
};

} // namespace

Tangle orderLayers(Layers& layers, const Loops& loops) {
    for (Index slot = 0; slot < layers.slots.size(); ++slot)
        if (!layers.slots[slot].isInLane)
            layers.rows[layers.slots[slot].rank].push_back(slot);
    return Search(layers, loops).run();
}

} // namespace irloom::layout
