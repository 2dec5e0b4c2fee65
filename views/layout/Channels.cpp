#include "views/layout/Channels.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

namespace irloom::layout {
namespace {

constexpr double entryMargin = 16;
constexpr double entryGap = 16;
constexpr double spaceAboveTracks = 30;
constexpr double spaceBelowTracks = 26;
constexpr double trackGap = 10;
constexpr double crowdedTrackGap = 5;
constexpr Index crowdedTrackCount = 24;
constexpr double trackClearance = 6;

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

void chooseEntries(Layers& layers) {
    std::map<Index, std::vector<Link*>> linksInto;
    for (Link& link : layers.links) {
        const Slot& from = layers.slots[link.from];
        const Slot& to = layers.slots[link.to];
        link.entersSide = to.isNode() && from.kind == Slot::Kind::Climbing && from.position + 1 == to.position;
        if (to.isNode() && !link.entersSide)
            linksInto[link.to].push_back(&link);
    }
    for (auto& [node, links] : linksInto)
        spreadEntries(links, layers);
}

/// The links of a channel that end at one point, and so share a track.
struct Net {
    /// In the order of their tracks, from the top.
    enum class Shape : std::uint8_t { TurnsUp, RunsLeft, RunsRight, TurnsDown };

    std::vector<Link*> links;
    double left = 0;
    double right = 0;
    Shape shape = Shape::TurnsUp;
    Index track = 0;

    /// Among nets that run the same way, the one that starts further along goes above: then they do not cross.
    std::pair<Shape, double> order() const {
        if (shape == Shape::RunsLeft || shape == Shape::RunsRight)
            return {shape, shape == Shape::RunsLeft ? right : -left};
        return {shape, shape == Shape::TurnsUp ? right - left : left - right};
    }
};

Net netOf(std::vector<Link*> links, const Layers& layers) {
    const Link& first = *links.front();
    const double end = layers.entryX(first);
    Net net{.links = std::move(links), .left = end, .right = end};
    for (const Link* link : net.links) {
        net.left = std::min(net.left, layers.exitX(*link));
        net.right = std::max(net.right, layers.exitX(*link));
    }
    if (layers.slots[first.to].kind == Slot::Kind::Climbing)
        net.shape = Net::Shape::TurnsUp;
    else if (net.links.size() == 1 && layers.slots[first.from].kind == Slot::Kind::Climbing)
        net.shape = Net::Shape::TurnsDown;
    else
        net.shape = net.right > end ? Net::Shape::RunsLeft : Net::Shape::RunsRight;
    return net;
}

std::vector<Net> netsOf(const std::vector<Link*>& channel, const Layers& layers) {
    std::map<std::pair<Index, double>, std::vector<Link*>> byEnd;
    for (Link* link : channel)
        byEnd[{link->to, link->entry}].push_back(link);
    std::vector<Net> nets;
    nets.reserve(byEnd.size());
    for (auto& [end, links] : byEnd)
        nets.push_back(netOf(std::move(links), layers));
    std::ranges::stable_sort(nets, {}, &Net::order);
    return nets;
}

/// Puts each net just below the earlier ones that it overlaps. Returns the number of tracks.
Index stackNets(std::vector<Net>& nets) {
    // From each x on, up to the next: the first free track.
    std::map<double, Index> skyline{{std::numeric_limits<double>::lowest(), 0}};
    Index count = 0;
    for (Net& net : nets) {
        const auto split = [&](double x) {
            return skyline.emplace(x, std::prev(skyline.upper_bound(x))->second).first;
        };
        const auto begin = split(net.left - trackClearance);
        const auto end = split(net.right + trackClearance);
        for (auto step = begin; step != end; ++step)
            net.track = std::max(net.track, step->second);
        skyline.erase(std::next(begin), end);
        begin->second = net.track + 1;
        count = std::max(count, net.track + 1);
    }
    return count;
}

/// Returns the bottom of the channel.
double placeTracks(const std::vector<Link*>& channel, double top, const Layers& layers) {
    std::vector<Net> nets = netsOf(channel, layers);
    const Index count = std::max<Index>(stackNets(nets), 1);
    const double gap = count > crowdedTrackCount ? crowdedTrackGap : trackGap;
    for (const Net& net : nets)
        for (Link* link : net.links)
            link->trackY = top + spaceAboveTracks + (static_cast<double>(net.track) * gap);
    return top + spaceAboveTracks + (static_cast<double>(count - 1) * gap) + spaceBelowTracks;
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
        if (!link.entersSide && layers.exitX(link) != layers.entryX(link))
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
