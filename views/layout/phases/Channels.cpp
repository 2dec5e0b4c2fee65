#include "views/layout/phases/Channels.h"

#include "views/layout/phases/Tracks.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace irloom::layout {
namespace {

constexpr double entryMargin = 16;
constexpr double entryGap = 16;

/// Gives the links into one node entries in the order of where they come from, or one entry if they are too many.
void spreadEntries(std::vector<Link*>& links, const Layers& layers) {
    const Slot& node = layers.slots[links.front()->to];
    const bool fit = static_cast<double>(links.size() - 1) * entryGap <= node.width - (2 * entryMargin);
    std::ranges::stable_sort(links, {}, [&](const Link* link) { return layers.exitX(*link); });
    double least = 0;
    for (Link* link : links) {
        link->entry = std::max(least, preferredEntry(layers.exitX(*link) - node.left, node.width));
        least = link->entry + entryGap;
    }
    double most = node.width - entryMargin;
    for (Index i = links.size(); i-- > 0;) {
        links[i]->entry = fit ? std::min(most, links[i]->entry) : std::floor(node.width / 2);
        most = links[i]->entry - entryGap;
    }
}

double leftmostIn(Index rank, const Layers& layers) {
    const std::vector<Index>& row = layers.rows[rank];
    const auto reachable = std::ranges::find(row, false, [&](Index slot) { return layers.slots[slot].isAside; });
    return layers.slots[reachable == row.end() ? row.front() : *reachable].left;
}

void chooseEntries(Layers& layers) {
    std::map<Index, std::vector<Link*>> linksInto;
    for (Link& link : layers.links) {
        const Slot& from = layers.slots[link.from];
        const Slot& to = layers.slots[link.to];
        link.entersSide =
            to.isNode() && from.closesLoop() && (!from.isInLane || to.left == leftmostIn(to.rank, layers));
        if (link.entersSide && from.position > to.position)
            link.entry = to.width;
        if (to.isNode() && !link.entersSide)
            linksInto[link.to].push_back(&link);
    }
    for (auto& [node, links] : linksInto)
        spreadEntries(links, layers);
}

} // namespace

double preferredEntry(double x, double width) {
    if (x < entryMargin)
        return std::floor(width / 2) - (x < 0 ? 0 : entryGap);
    if (x > width - entryMargin)
        return std::floor(width / 2) + (x > width ? 0 : entryGap);
    return x;
}

void placeChannels(Layers& layers) {
    chooseEntries(layers);
    std::vector<std::vector<Link*>> channels(layers.rows.size() + 1);
    for (Link& link : layers.links)
        if (!link.entersSide)
            channels[link.channel].push_back(&link);
    double y = 0;
    for (Index rank = 0; rank < layers.rows.size(); ++rank) {
        const double top = layers.tops.emplace_back(placeTracks(channels[rank], y, layers));
        y = top;
        for (const Index slot : layers.rows[rank])
            y = std::max(y, top + layers.slots[slot].height);
    }
    placeTracks(channels.back(), y, layers);
}

} // namespace irloom::layout
