#include "codegen/worker/step/machine/AddressSpace.h"

#include <algorithm>

namespace irloom::step {

// Wide addresses are like those of Linux: too large for 32 bits, and small enough for 47.
AddressSpace::AddressSpace(unsigned pointerBits)
    : m_start(pointerBits == 64 ? Address(0x5555) << 32 : 1 << 20),
      m_limit(pointerBits == 64 ? m_start + (Address(24) << 30) : Address(1) << 31) {}

AddressSpace::Room AddressSpace::take(unsigned sizeClass) {
    Supply& supply = m_supplies.at(sizeClass);
    const std::uint64_t size = std::uint64_t(1) << sizeClass;
    if (supply.left == 0) {
        constexpr std::uint64_t smallestRun = 4096;
        constexpr std::uint64_t largestRun = 4 << 20;
        const auto count = static_cast<Slot>(
            std::max<std::uint64_t>(1, std::clamp(2 * supply.lastCount * size, smallestRun, largestRun) / size));
        const Address start = llvm::alignTo(m_end, std::min(size, largestRun));
        if (start + (count * size) > m_limit || m_slotCount + count > mostSlots)
            return {};
        m_runs.push_back({start, m_slotCount, count, sizeClass});
        supply = {{m_slotCount, start}, count, count};
        m_slotCount += count;
        m_end = start + (count * size);
    }
    --supply.left;
    return std::exchange(supply.next, {supply.next.slot + 1, supply.next.start + size});
}

Slot AddressSpace::slotAt(Address address) const {
    if (address < m_start || address >= m_end)
        return 0;
    const auto after = std::ranges::upper_bound(m_runs, address, {}, &Run::start);
    if (after == m_runs.begin())
        return 0;
    const std::uint64_t index = (address - after[-1].start) >> after[-1].sizeClass;
    return index < after[-1].count ? after[-1].first + index : 0;
}

std::size_t AddressSpace::footprint() const {
    std::size_t bytes = m_runs.size() * sizeof(Run);
    for (const auto& queues : m_free) {
        for (const std::deque<Slot>& queue : queues)
            bytes += 512 + (queue.size() * sizeof(Slot));
    }
    return bytes;
}

} // namespace irloom::step
