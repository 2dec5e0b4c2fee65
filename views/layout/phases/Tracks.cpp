#include "views/layout/phases/Tracks.h"

#include "views/layout/graph/Skyline.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace irloom::layout {
namespace {

constexpr double spaceAboveTracks = 26;
constexpr double spaceBelowTracks = 24;
constexpr double trackGap = 10;
constexpr double crowdedTrackGap = 5;
constexpr Index crowdedTrackCount = 24;
constexpr double clearance = 6;

/// Where a vertical segment comes from the top or the bottom of the channel to a track.
struct Pin {
    double x = 0;
    bool isAtTop = false;
    bool isInLane = false;
};

Pin exitOf(const Link& link, const Layers& layers) {
    return {layers.exitX(link), layers.slots[link.from].rank < link.channel, layers.slots[link.from].isInLane};
}

Pin entryOf(const Link& link, const Layers& layers) {
    return {layers.entryX(link), layers.slots[link.to].rank < link.channel, layers.slots[link.to].isInLane};
}

/// The links of a channel that end at one point, and so share a track.
struct Net {
    /// In the order of their tracks, from the top.
    enum class Shape : std::uint8_t { TurnsUp, RunsLeft, RunsRight, TurnsDown };

    std::vector<Link*> links;
    std::vector<Pin> pins;
    double left = 0;
    double right = 0;
    Shape shape = Shape::TurnsUp;

    /// The nets that must lie lower, or their pins would run into this one's.
    std::vector<Index> below;
    Index waitingFor = 0;
    /// The tracks that its top and bottom pins reach. They differ only if it jogs.
    Index upperTrack = none;
    Index lowerTrack = none;
    double jogX = 0;

    /// Among nets that run the same way, the one that starts further along goes above: then they do not cross.
    std::pair<Shape, double> order() const {
        if (shape == Shape::RunsLeft || shape == Shape::RunsRight)
            return {shape, shape == Shape::RunsLeft ? right : -left};
        return {shape, shape == Shape::TurnsUp ? right - left : left - right};
    }

    Index trackAt(Pin pin) const { return pin.isAtTop ? upperTrack : lowerTrack; }
};

Net::Shape shapeOf(const std::vector<Pin>& pins) {
    if (std::ranges::all_of(pins, &Pin::isAtTop))
        return Net::Shape::TurnsUp;
    if (std::ranges::none_of(pins, &Pin::isAtTop))
        return Net::Shape::TurnsDown;
    return std::ranges::max(pins, {}, &Pin::x).isAtTop ? Net::Shape::RunsLeft : Net::Shape::RunsRight;
}

Net netOf(std::vector<Link*> links, const Layers& layers) {
    Net net{.links = std::move(links)};
    net.pins.push_back(entryOf(*net.links.front(), layers));
    for (const Link* link : net.links)
        net.pins.push_back(exitOf(*link, layers));
    net.left = std::ranges::min(net.pins, {}, &Pin::x).x;
    net.right = std::ranges::max(net.pins, {}, &Pin::x).x;
    net.shape = shapeOf(net.pins);
    // A channel does not know of the lanes that pass it, so a jog keeps away from them.
    const auto inner = std::ranges::find(net.pins, false, &Pin::isInLane);
    net.jogX = std::ranges::any_of(net.pins, &Pin::isInLane) ? inner->x : std::floor((net.left + net.right) / 2);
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

/// Stacks nets in their order, as far as pins that face each other allow. Where two nets must each lie above the
/// other, one of them jogs: it passes above for its top pins, and below for its bottom pins.
class Stacker {
public:
    Stacker(std::vector<Net>& nets, const std::vector<Link*>& channel, const Layers& layers) : m_nets(nets) {
        for (const Link* link : channel)
            m_verticals.insert(m_verticals.end(), {layers.exitX(*link), layers.entryX(*link)});
        findFacingPins();
    }

    /// Returns the number of tracks.
    Index stack() {
        for (Index i = 0; i < m_nets.size(); ++i)
            if (m_nets[i].waitingFor == 0)
                m_ready.insert(m_ready.end(), i);
        stackReady();
        for (Net& net : m_nets) {
            if (net.upperTrack == none) {
                net.jogX = takeFreeX(net.jogX);
                net.upperTrack = takeHalf(net, true);
                release(net);
                stackReady();
            }
        }
        return m_count;
    }

private:
    void findFacingPins() {
        std::multimap<double, Index> bottomPins;
        for (Index i = 0; i < m_nets.size(); ++i)
            for (const Pin pin : m_nets[i].pins)
                if (!pin.isAtTop)
                    bottomPins.emplace(pin.x, i);
        for (Index i = 0; i < m_nets.size(); ++i)
            for (const Pin pin : m_nets[i].pins)
                for (auto facing = bottomPins.upper_bound(pin.x - clearance);
                     pin.isAtTop && facing != bottomPins.end() && facing->first < pin.x + clearance; ++facing)
                    keepAbove(i, facing->second);
    }

    void keepAbove(Index upper, Index lower) {
        if (upper == lower)
            return;
        m_nets[upper].below.push_back(lower);
        ++m_nets[lower].waitingFor;
    }

    void stackReady() {
        while (!m_ready.empty()) {
            Net& net = m_nets[m_ready.extract(m_ready.begin()).value()];
            if (net.upperTrack != none) {
                net.lowerTrack = takeHalf(net, false);
            } else {
                net.upperTrack = net.lowerTrack = takeTrack(net.left, net.right);
                release(net);
            }
        }
    }

    void release(const Net& net) {
        for (const Index lower : net.below)
            if (--m_nets[lower].waitingFor == 0)
                m_ready.insert(lower);
    }

    double takeFreeX(double x) {
        std::ranges::sort(m_verticals);
        for (const double taken : m_verticals)
            if (std::abs(taken - x) < clearance)
                x = std::ceil(taken) + clearance;
        return m_verticals.emplace_back(x);
    }

    Index takeHalf(const Net& net, bool isAtTop) {
        double left = net.jogX;
        double right = net.jogX;
        for (const Pin pin : net.pins) {
            if (pin.isAtTop == isAtTop) {
                left = std::min(left, pin.x);
                right = std::max(right, pin.x);
            }
        }
        return takeTrack(left, right);
    }

    /// The track just below all that are taken in this range.
    Index takeTrack(double left, double right) {
        const Index track = m_skyline.stack(left - clearance, right + clearance);
        m_count = std::max(m_count, track + 1);
        return track;
    }

    std::vector<Net>& m_nets;
    std::vector<double> m_verticals;
    std::set<Index> m_ready;
    Skyline m_skyline;
    Index m_count = 1;
};

} // namespace

double placeTracks(const std::vector<Link*>& channel, double top, const Layers& layers) {
    std::vector<Link*> bending = channel;
    std::erase_if(bending, [&](const Link* link) { return layers.exitX(*link) == layers.entryX(*link); });
    std::vector<Net> nets = netsOf(bending, layers);
    const Index count = Stacker(nets, channel, layers).stack();
    const double gap = count > crowdedTrackCount ? crowdedTrackGap : trackGap;
    const auto yOf = [&](Index track) { return top + spaceAboveTracks + (static_cast<double>(track) * gap); };
    for (const Net& net : nets) {
        for (Link* link : net.links) {
            link->exitY = yOf(net.trackAt(exitOf(*link, layers)));
            link->entryY = yOf(net.trackAt(entryOf(*link, layers)));
            link->jogX = net.jogX;
        }
    }
    return yOf(count - 1) + spaceBelowTracks;
}

} // namespace irloom::layout
