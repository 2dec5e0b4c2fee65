#pragma once

#include "codegen/worker/step/machine/Cell.h"

#include <array>
#include <deque>
#include <vector>

namespace irloom::step {

/// Hands out slots, each of which keeps one stretch of addresses for good. Their sizes are powers of two.
class AddressSpace {
public:
    static constexpr Slot mostSlots = 1 << 23;

    struct Room {
        Slot slot = 0;
        Address start = 0;
    };

    explicit AddressSpace(unsigned pointerBits);

    /// The lowest address, and how many have been handed out from there.
    Address start() const { return m_start; }
    std::uint64_t extent() const { return m_end - m_start; }
    Slot slotCount() const { return m_slotCount; }

    /// A slot that was given back waits a while, so that a late use can still be told what lay there. Null if none is
    /// due.
    Slot reuse(unsigned sizeClass, bool isHeap) {
        std::deque<Slot>& queue = m_free[isHeap ? 1 : 0][sizeClass];
        if (queue.size() <= waitOf(sizeClass, isHeap))
            return 0;
        const Slot slot = queue.front();
        queue.pop_front();
        return slot;
    }

    /// One that was never used. No slot if they or the addresses have run out.
    Room take(unsigned sizeClass);
    void giveBack(Slot slot, unsigned sizeClass, bool isHeap) { m_free[isHeap ? 1 : 0][sizeClass].push_back(slot); }

    Slot slotAt(Address address) const;
    std::size_t footprint() const;

private:
    static constexpr unsigned classCount = 34;

    /// Slots of one size, side by side.
    struct Run {
        Address start = 0;
        Slot first = 0;
        Slot count = 0;
        unsigned sizeClass = 0;
    };

    /// What is left of the latest run of a size.
    struct Supply {
        Room next;
        Slot left = 0;
        Slot lastCount = 0;
    };

    static std::size_t waitOf(unsigned sizeClass, bool isHeap) {
        return std::min<std::uint64_t>(isHeap ? 4096 : 64, (std::uint64_t(64) << 20) >> sizeClass);
    }

    Address m_start;
    Address m_limit;
    Address m_end = m_start;
    Slot m_slotCount = 1;
    std::vector<Run> m_runs;
    std::array<Supply, classCount> m_supplies{};
    std::array<std::array<std::deque<Slot>, classCount>, 2> m_free;
};

} // namespace irloom::step
