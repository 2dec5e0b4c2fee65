#include "views/layout/phases/Rows.h"

#include <algorithm>
#include <utility>

namespace irloom::layout {
namespace {

constexpr double farRight = std::numeric_limits<double>::infinity();

} // namespace

RowSorter::RowSorter(Layers& layers, const Loops& loops, const Choices& choices)
    : m_layers(layers), m_choices(choices), m_above(layers.slots.size()), m_laneLengths(layers.slots.size()),
      m_items(layers.slots.size() + choices.sides.size() + 1) {
    for (Index i = 0; i < layers.links.size(); ++i) {
        const Link& link = layers.links[i];
        if (const Slot& lane = layers.slots[link.to]; lane.isInLane && lane.kind == Slot::Kind::Descending)
            m_laneLengths[lane.node] = std::max(m_laneLengths[lane.node], layers.slots[lane.node].rank - link.channel);
        if (layers.takesLane(link))
            continue;
        if (layers.descends(link) && !layers.rejoins(link))
            m_above[link.to].push_back({link.from, i});
        else if (layers.slots[link.to].rank < layers.slots[link.from].rank)
            m_above[link.from].push_back({link.to, i});
    }
    // A loop that closes in a lane is not kept together, so that no row's tree is deeper than the row is long.
    std::vector<Index> groups(choices.sides.size(), none);
    for (const Slot& slot : layers.slots)
        if (slot.closesLoop() && !slot.isInLane)
            groups[slot.loop] = slot.loop;
    const auto groupOf = [&](Index loop) { return loop == none ? none : groups[loop]; };
    for (const Index loop : loops.reversePostorder()) {
        m_items[itemOf(loop)].parent = itemOf(groupOf(loops.parentOf(loop)));
        if (groups[loop] == none)
            groups[loop] = groupOf(loops.parentOf(loop));
    }
    for (Index slot = 0; slot < layers.slots.size(); ++slot)
        m_items[slot].parent = itemOf(groupOf(layers.slots[slot].loop));
}

void RowSorter::sort(Index rank) {
    std::vector<Index>& row = m_layers.rows[rank];
    if (row.size() <= 1)
        return;
    m_listed.clear();
    for (const Index slot : row)
        list(slot);
    std::ranges::sort(m_listed, std::greater(), [&](Index item) { return std::pair(m_items[item].key, item); });
    for (const Index item : m_listed)
        m_items[item].nextSibling = std::exchange(m_items[m_items[item].parent].firstChild, item);
    flatten(row);
}

double RowSorter::keyOf(Index slot) const {
    const Slot& self = m_layers.slots[slot];
    if (m_above[slot].empty())
        return slot == 0 ? 0
                         : static_cast<double>(m_layers.slots.size() +
                                               (m_laneLengths[slot] > 0 ? m_laneLengths[slot] : slot));
    const Guide guide = m_choices.guides[slot];
    double least = farRight;
    double most = 0;
    double sum = 0;
    for (const auto [source, link] : m_above[slot]) {
        const double x = static_cast<double>(m_layers.slots[source].position) + m_choices.leans[link];
        if (guide == Guide::Habit && !self.isNode() && !m_layers.slots[source].isNode())
            return x;
        least = std::min(least, x);
        most = std::max(most, x);
        sum += x;
    }
    if (guide == Guide::Habit)
        return sum / static_cast<double>(m_above[slot].size());
    return guide == Guide::Leftmost ? least : most;
}

// A loop stands under the back edges within it, so it keeps its place from row to row. At its top it follows its
// header.
void RowSorter::list(Index slot) {
    const Slot& self = m_layers.slots[slot];
    const double key = m_items[slot].key = keyOf(slot);
    m_listed.push_back(slot);
    if (self.closesLoop())
        m_items[slot].key = m_choices.sides[self.loop] == Side::Left ? -farRight : farRight;
    const bool leads = self.closesLoop() && !m_above[slot].empty();
    for (Index item = m_items[slot].parent; item != itemOf(none); item = m_items[item].parent) {
        Item& loop = m_items[item];
        if (!std::exchange(loop.isListed, true))
            m_listed.push_back(item);
        else if (std::pair(!loop.followsTrunk, loop.key) <= std::pair(!leads, key))
            return;
        loop.key = key;
        loop.followsTrunk = leads;
    }
}

// Walks the tree from left to right, and leaves it empty.
void RowSorter::flatten(std::vector<Index>& row) {
    row.clear();
    for (Index item = itemOf(none); item != none;) {
        Item& current = m_items[item];
        if (const Index child = current.firstChild; child != none) {
            current.firstChild = m_items[child].nextSibling;
            item = child;
            continue;
        }
        if (item < m_layers.slots.size()) {
            m_layers.slots[item].position = row.size();
            row.push_back(item);
        }
        current.isListed = false;
        item = current.parent;
    }
}

} // namespace irloom::layout
