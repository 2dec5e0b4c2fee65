#include "views/layout/phases/Bundles.h"

#include "views/layout/graph/DisjointSets.h"

#include <algorithm>

namespace irloom::layout {

namespace {

/// For each slot of a trunk, the one link that leaves it.
std::vector<Index> linksOnward(const Layers& layers) {
    std::vector<Index> onward(layers.slots.size(), none);
    for (Index i = 0; i < layers.links.size(); ++i)
        if (!layers.slots[layers.links[i].from].isNode())
            onward[layers.links[i].from] = i;
    return onward;
}

/// From the bottom up, since two slots are one only if they lead to one. The earliest names its set.
DisjointSets findBundles(const Layers& layers, const std::vector<Index>& onward) {
    DisjointSets bundles(layers.slots.size());
    const auto descends = [&](Index slot) { return layers.slots[slot].kind == Slot::Kind::Descending; };
    const auto leadsTo = [&](Index slot) { return bundles.find(layers.links[onward[slot]].to); };
    for (Index rank = layers.rows.size(); rank-- > 0;) {
        const std::vector<Index>& row = layers.rows[rank];
        for (Index i = 1; i < row.size(); ++i) {
            const Index left = bundles.find(row[i - 1]);
            const Index right = row[i];
            if (descends(left) && descends(right) && leadsTo(left) == leadsTo(right) &&
                layers.slots[left].isAside == layers.slots[right].isAside)
                bundles.mergeInto(std::min(left, right), std::max(left, right));
        }
    }
    return bundles;
}

} // namespace

void bundleTrunks(Layers& layers) {
    const std::vector<Index> onward = linksOnward(layers);
    DisjointSets bundles = findBundles(layers, onward);
    const auto stays = [&](Index slot) { return bundles.find(slot) == slot; };
    Layers bundled;
    std::vector<Index> newSlots;
    for (Index slot = 0; slot < layers.slots.size(); ++slot) {
        newSlots.push_back(stays(slot) ? bundled.slots.size() : newSlots[bundles.find(slot)]);
        if (stays(slot))
            bundled.slots.push_back(layers.slots[slot]);
    }
    std::vector<Index> newLinks;
    for (Link link : layers.links) {
        if (!stays(link.from)) {
            newLinks.push_back(newLinks[onward[bundles.find(link.from)]]);
            bundled.links[newLinks.back()].weight += link.weight;
            continue;
        }
        link.from = newSlots[link.from];
        link.to = newSlots[link.to];
        link.next = link.next == none ? none : newLinks[link.next];
        newLinks.push_back(bundled.links.size());
        bundled.links.push_back(link);
    }
    for (const Index link : layers.firstLink)
        bundled.firstLink.push_back(newLinks[link]);
    for (const std::vector<Index>& row : layers.rows) {
        std::vector<Index>& kept = bundled.rows.emplace_back();
        for (const Index slot : row) {
            if (!stays(slot))
                continue;
            bundled.slots[newSlots[slot]].position = kept.size();
            kept.push_back(newSlots[slot]);
        }
    }
    layers = std::move(bundled);
}

} // namespace irloom::layout
