#include "views/layout/phases/Lanes.h"

#include "views/layout/graph/Skyline.h"

#include <algorithm>
#include <map>

namespace irloom::layout {

namespace {

constexpr double laneMargin = 28;
constexpr double laneGap = 14;

struct Lane {
    std::vector<Slot*> slots;
    Index top = none;
    Index bottom = 0;
};

/// The shortest first.
std::vector<Lane> lanesOf(Layers& layers) {
    std::map<Index, Lane> byLastSlot;
    for (const Link& link : layers.links) {
        if (Slot& slot = layers.slots[link.from]; slot.isInLane) {
            Lane& lane = byLastSlot[link.next == none ? link.from : link.to];
            lane.slots.push_back(&slot);
            lane.top = std::min(lane.top, slot.rank);
            lane.bottom = std::max(lane.bottom, slot.rank + 1);
        }
    }
    std::vector<Lane> lanes;
    for (auto& [last, lane] : byLastSlot)
        lanes.push_back(std::move(lane));
    std::ranges::stable_sort(lanes, {}, [](const Lane& lane) { return lane.bottom - lane.top; });
    return lanes;
}

} // namespace

void placeLanes(Layers& layers) {
    double left = layers.slots.front().left;
    double right = left;
    for (const Slot& slot : layers.slots) {
        if (!slot.isInLane) {
            left = std::min(left, slot.left);
            right = std::max(right, slot.left + slot.width);
        }
    }
    Skyline onLeft;
    Skyline onRight;
    for (const Lane& lane : lanesOf(layers)) {
        const bool climbs = lane.slots.front()->kind == Slot::Kind::Climbing;
        const Index level =
            (climbs ? onLeft : onRight).stack(static_cast<double>(lane.top), static_cast<double>(lane.bottom + 1));
        const double distance = laneMargin + (laneGap * static_cast<double>(level));
        for (Slot* slot : lane.slots)
            slot->left = climbs ? left - distance : right + distance;
    }
}

} // namespace irloom::layout
