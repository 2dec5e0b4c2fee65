#include "views/layout/phases/Crossings.h"

namespace irloom::layout {

CrossingCounter::CrossingCounter(const Layers& layers) : m_layers(layers), m_strands(layers.slots.size()) {
    for (const Link& link : layers.links) {
        if (layers.isSlack(link))
            continue;
        if (layers.slots[link.from].rank < link.channel)
            m_strands[link.from].push_back({link.to, link.weight, !layers.descends(link)});
        else if (layers.slots[link.to].rank < link.channel)
            m_strands[link.to].push_back({link.from, link.weight, false});
    }
}

std::size_t CrossingCounter::costBelow(Index rank) {
    if (rank + 1 == m_layers.rows.size())
        return 0;
    const std::size_t all = countDescending(rank) + countTurning(rank);
    const std::size_t twists = all == 0 ? 0 : countTwists(rank);
    return ((all - twists) * crossingCost) + twists;
}

std::size_t CrossingCounter::countTwists(Index rank) const {
    std::size_t count = 0;
    for (const Index slot : m_layers.rows[rank]) {
        const std::vector<Strand>& strands = m_strands[slot];
        if (!m_layers.slots[slot].isNode() || strands.size() > mostPortsReordered)
            continue;
        const auto positionOf = [&](const Strand& strand) { return m_layers.slots[strand.other].position; };
        const auto turnsLeft = [&](const Strand& strand) { return positionOf(strand) < m_layers.slots[slot].position; };
        for (Index right = 1; right < strands.size(); ++right) {
            for (Index left = 0; left < right; ++left) {
                const Strand& a = strands[left];
                const Strand& b = strands[right];
                if (a.turnsUp != b.turnsUp)
                    count += (a.turnsUp ? !turnsLeft(a) : turnsLeft(b)) ? 1 : 0;
                else if (!a.turnsUp)
                    count += positionOf(a) > positionOf(b) ? 1 : 0;
            }
        }
    }
    return count;
}

// A Fenwick tree sums the weights of the earlier strands that end further right.
std::size_t CrossingCounter::countDescending(Index rank) {
    const Index size = m_layers.rows[rank + 1].size();
    m_sums.assign(size + 1, 0);
    std::size_t count = 0;
    for (const Index slot : m_layers.rows[rank]) {
        for (const auto [other, weight, turnsUp] : m_strands[slot]) {
            if (turnsUp)
                continue;
            const Index fromRight = size - m_layers.slots[other].position;
            for (Index i = fromRight - 1; i > 0; i &= i - 1)
                count += m_sums[i] * weight;
            for (Index i = fromRight; i <= size; i += i & (~i + 1))
                m_sums[i] += weight;
        }
    }
    return count;
}

// An edge that turns up crosses all that descends between its port and its trunk.
std::size_t CrossingCounter::countTurning(Index rank) {
    m_sums.assign(1, 0);
    for (const Index slot : m_layers.rows[rank]) {
        m_sums.push_back(m_sums.back());
        for (const Strand& strand : m_strands[slot])
            m_sums.back() += strand.turnsUp ? 0 : strand.weight;
    }
    std::size_t count = 0;
    std::size_t passed = 0;
    for (const Index slot : m_layers.rows[rank]) {
        for (const auto [other, weight, turnsUp] : m_strands[slot]) {
            const Index trunk = m_layers.slots[other].position;
            if (!turnsUp)
                passed += weight;
            else if (trunk < m_layers.slots[slot].position)
                count += passed - m_sums[trunk + 1];
            else
                count += m_sums[trunk] - passed;
        }
    }
    return count;
}

} // namespace irloom::layout
