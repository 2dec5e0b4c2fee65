#include "views/layout/Order.h"

#include <algorithm>
#include <utility>

namespace irloom::layout {
namespace {

constexpr int sweepRounds = 4;

/// Pairs that are out of order, counted with a Fenwick tree. Values are below `limit`.
std::size_t inversions(const std::vector<Index>& values, Index limit) {
    std::vector<std::size_t> tree(limit + 1);
    std::size_t count = 0;
    for (const Index value : values) {
        for (Index i = limit - value - 1; i > 0; i &= i - 1)
            count += tree[i];
        for (Index i = limit - value; i <= limit; i += i & (~i + 1))
            ++tree[i];
    }
    return count;
}

/// The barycentre method, over the descending links alone.
class Sorter {
public:
    Sorter(Layers& layers, const Loops& loops)
        : m_layers(layers), m_loops(loops), m_above(layers.slots.size()), m_below(layers.slots.size()),
          m_keys(layers.slots.size()) {
        for (const Link& link : layers.links) {
            if (layers.descends(link)) {
                m_below[link.from].push_back({link.to, 0.5});
                m_above[link.to].push_back({link.from, link.lean});
            }
        }
    }

    void sort() {
        fillDepthFirst();
        auto best = m_layers.rows;
        std::size_t fewest = crossings();
        for (int sweep = 0; sweep < 2 * sweepRounds && fewest > 0; ++sweep) {
            sweepRows(sweep % 2 == 0);
            if (const std::size_t count = crossings(); count < fewest) {
                fewest = count;
                best = m_layers.rows;
            }
        }
        m_layers.rows = std::move(best);
    }

private:
    struct Neighbour {
        Index slot;
        double lean;
    };

    void fillDepthFirst() {
        std::vector<bool> seen(m_layers.slots.size());
        for (Index root = 0; root < m_layers.slots.size() && m_layers.slots[root].isNode(); ++root) {
            for (std::vector<Index> stack{root}; !stack.empty();) {
                const Index slot = stack.back();
                stack.pop_back();
                if (seen[slot])
                    continue;
                seen[slot] = true;
                std::vector<Index>& row = m_layers.rows[m_layers.slots[slot].rank];
                m_layers.slots[slot].position = row.size();
                row.push_back(slot);
                for (Index i = m_below[slot].size(); i-- > 0;)
                    stack.push_back(m_below[slot][i].slot);
            }
        }
    }

    void sweepRows(bool downward) {
        const Index count = m_layers.rows.size();
        for (Index i = 1; i < count; ++i)
            sortRow(m_layers.rows[downward ? i : count - 1 - i], downward ? m_above : m_below);
    }

    /// A slot without neighbours stays beside the one on its left.
    void sortRow(std::vector<Index>& row, const std::vector<std::vector<Neighbour>>& neighbours) {
        double key = 0;
        for (const Index slot : row) {
            if (!neighbours[slot].empty())
                key = barycentre(neighbours[slot]);
            m_keys[slot] = {!m_loops.isReachable(m_layers.slots[slot].node), key};
        }
        std::ranges::stable_sort(row, {}, [&](Index slot) { return m_keys[slot]; });
        for (Index i = 0; i < row.size(); ++i)
            m_layers.slots[row[i]].position = i;
    }

    double barycentre(const std::vector<Neighbour>& neighbours) const {
        double sum = 0;
        for (const auto [slot, lean] : neighbours)
            sum += static_cast<double>(m_layers.slots[slot].position) + lean;
        return sum / static_cast<double>(neighbours.size());
    }

    std::size_t crossings() const {
        std::size_t count = 0;
        std::vector<Index> ends;
        for (Index rank = 0; rank + 1 < m_layers.rows.size(); ++rank) {
            ends.clear();
            for (const Index slot : m_layers.rows[rank])
                for (const Neighbour& below : m_below[slot])
                    ends.push_back(m_layers.slots[below.slot].position);
            count += inversions(ends, m_layers.rows[rank + 1].size());
        }
        return count;
    }

    Layers& m_layers;
    const Loops& m_loops;
    std::vector<std::vector<Neighbour>> m_above;
    std::vector<std::vector<Neighbour>> m_below;
    std::vector<std::pair<bool, double>> m_keys;
};

/// `waiting` maps a header to its climbing slot in this row, and is left empty.
std::vector<Index> withClimbers(const std::vector<Index>& row, const std::vector<Index>& climbers, const Layers& layers,
                                const Loops& loops, std::vector<Index>& waiting) {
    for (const Index slot : climbers)
        waiting[layers.slots[slot].node] = slot;
    std::vector<Index> result;
    for (const Index slot : row) {
        const auto start = std::ssize(result);
        const Slot& member = layers.slots[slot];
        Index loop = loops.loopOf(member.node);
        if (!member.isNode() && loop == member.node)
            loop = loops.parentOf(loop); // A trunk into a header is still outside its loop.
        for (; loop != none; loop = loops.parentOf(loop))
            if (waiting[loop] != none)
                result.insert(result.begin() + start, std::exchange(waiting[loop], none));
        result.push_back(slot);
    }
    for (const Index slot : climbers)
        if (std::exchange(waiting[layers.slots[slot].node], none) != none)
            result.push_back(slot);
    return result;
}

void insertClimbers(Layers& layers, const Loops& loops) {
    std::vector<std::vector<Index>> climbers(layers.rows.size());
    for (Index slot = 0; slot < layers.slots.size(); ++slot)
        if (layers.slots[slot].kind == Slot::Kind::Climbing)
            climbers[layers.slots[slot].rank].push_back(slot);
    std::vector<Index> waiting(layers.slots.size(), none);
    for (Index rank = 0; rank < layers.rows.size(); ++rank) {
        std::vector<Index>& row = layers.rows[rank];
        row = withClimbers(row, climbers[rank], layers, loops, waiting);
        for (Index i = 0; i < row.size(); ++i)
            layers.slots[row[i]].position = i;
    }
}

} // namespace

void orderLayers(Layers& layers, const Loops& loops) {
    Sorter(layers, loops).sort();
    insertClimbers(layers, loops);
}

} // namespace irloom::layout
