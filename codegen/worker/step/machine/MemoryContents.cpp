#include "codegen/worker/step/machine/Memory.h"

namespace irloom::step {

// What objects hold: bytes, which of their bits are known, poison, and the provenance of pointers.

namespace {

llvm::APInt withBytesReversed(const llvm::APInt& bits) {
    llvm::APInt reversed = bits;
    for (unsigned low = 0; low < bits.getBitWidth(); low += 8)
        reversed.insertBits(bits.extractBits(8, low), bits.getBitWidth() - 8 - low);
    return reversed;
}

} // namespace

Taint Memory::taintOf(const Object& owner, Address address, std::uint64_t size, Moment now) const {
    const std::uint8_t* known = m_known.data() + offsetOf(address);
    const std::uint8_t* bytes = m_bytes.data() + offsetOf(address);
    Taint taint;
    for (std::uint64_t index = 0; index < size; ++index) {
        if (known[index] == 0xFF)
            continue;
        if (owner.holdsPoison && (bytes[index] & ~known[index]) != 0)
            return std::prev(m_books.poison.upper_bound(address + index))->second.usedAt(now);
        taint = Taint::undefined(now);
    }
    return taint;
}

void Memory::clearUnknownBits(Address address, std::uint64_t size) {
    const std::size_t first = offsetOf(address);
    for (std::size_t offset = first; offset < first + size; ++offset)
        m_bytes.data()[offset] &= m_known.data()[offset];
    m_bytes.touch(first, size);
}

void Memory::admitPoison(const Object& owner) {
    if (owner.holdsPoison)
        return;
    spendEffort(owner.size);
    clearUnknownBits(owner.base, owner.size);
    change(slotOf(owner)).holdsPoison = true;
}

void Memory::markPoison(const Object& owner, Address address, std::uint64_t size, Taint taint) {
    admitPoison(owner);
    m_bytes.fill(offsetOf(address), 0xFF, size);
    std::map<Address, Taint>& origins = m_books.poison;
    if (const Taint following = owner.holds(address + size, 1) ? taintOf(owner, address + size, 1, 0) : Taint();
        following.isPoison())
        origins.emplace(address + size, std::prev(origins.upper_bound(address + size))->second);
    origins.erase(origins.lower_bound(address), origins.lower_bound(address + size));
    origins[address] = taint;
}

void Memory::clearProvenance(Address address, std::uint64_t size) {
    const std::size_t first = wordOf(address);
    m_provenance.fill(first * sizeof(Provenance), 0, (wordOf(address + size - 1) + 1 - first) * sizeof(Provenance));
}

void Memory::admitPointers(const Object& owner) {
    clearProvenance(owner.base, owner.size);
    change(slotOf(owner)).holdsPointers = true;
}

void Memory::setProvenance(const Object& owner, Address address, Provenance provenance) {
    if (!isWordStart(address) || (provenance.slot == 0 && !owner.holdsPointers))
        return forgetPointers(owner, address, m_pointerBits / 8);
    if (!owner.holdsPointers)
        admitPointers(owner);
    m_provenance.touch(wordOf(address) * sizeof(Provenance), sizeof(Provenance));
    m_provenance.data<Provenance>()[wordOf(address)] = provenance;
}

Lane Memory::get(const Object& owner, Address address, unsigned width, Moment now) const {
    const unsigned size = (width + 7) / 8;
    const Taint taint = taintOf(owner, address, size, now);
    if (taint.isPoison())
        return Lane::tainted(width, taint);
    const auto loadFrom = [&](const Pages& pages) {
        llvm::APInt bits(size * 8, 0);
        llvm::LoadIntFromMemory(bits, pages.data() + offsetOf(address), size);
        return (m_isBigEndian ? withBytesReversed(bits) : bits).trunc(width);
    };
    return {loadFrom(m_bytes), ~loadFrom(m_known), taint};
}

void Memory::set(const Object& owner, Address address, const Lane& lane) {
    const unsigned size = (lane.bits.getBitWidth() + 7) / 8;
    const auto storeIn = [&](Pages& pages, const llvm::APInt& bits) {
        llvm::StoreIntToMemory(m_isBigEndian ? withBytesReversed(bits) : bits, pages.data() + offsetOf(address), size);
        pages.touch(offsetOf(address), size);
    };
    storeIn(m_bytes, lane.bits.zext(size * 8));
    storeIn(m_known, ~lane.unknown.zext(size * 8));
    if (lane.taint.isPoison())
        markPoison(owner, address, size, lane.taint);
    if (lane.provenance.slot != 0)
        setProvenance(owner, address, lane.provenance);
    else
        forgetPointers(owner, address, size);
}

Pointer Memory::readPointer(Pointer from, Moment now, const char* what) {
    const Object& owner = access(from, m_pointerBits / 8, Access::Read);
    const Lane lane = get(owner, from.address, m_pointerBits, now);
    if (lane.taint)
        misuse(lane.taint, what);
    return {lane.bits.getZExtValue(), provenanceAt(owner, from.address)};
}

void Memory::copyProvenance(const Object& target, Address to, const Object& source, Address from, std::uint64_t size) {
    const std::uint64_t wordSize = m_pointerBits / 8;
    const Address first = llvm::alignTo(to, wordSize);
    const Address last = llvm::alignDown(to + size, wordSize);
    if (!source.holdsPointers || !isWordStart(to - from) || first >= last)
        return forgetPointers(target, to, size);
    if (!target.holdsPointers)
        admitPointers(target);
    m_provenance.move(wordOf(first) * sizeof(Provenance), wordOf(from + (first - to)) * sizeof(Provenance),
                      (last - first) / wordSize * sizeof(Provenance));
    if (to < first)
        clearProvenance(to, 1);
    if (last < to + size)
        clearProvenance(last, 1);
}

void Memory::copy(Pointer to, Pointer from, std::uint64_t size) {
    if (size == 0)
        return;
    const Object& source = access(from, size, Access::Read);
    const Object& target = access(to, size, Access::Write);
    spendEffort(size);
    std::vector<std::pair<std::uint64_t, Taint>> poisoned;
    for (std::uint64_t index = 0; source.holdsPoison && index < size; ++index) {
        if (const Taint taint = taintOf(source, from.address + index, 1, 0); taint.isPoison())
            poisoned.emplace_back(index, std::prev(m_books.poison.upper_bound(from.address + index))->second);
    }
    m_bytes.move(offsetOf(to.address), offsetOf(from.address), size);
    m_known.move(offsetOf(to.address), offsetOf(from.address), size);
    copyProvenance(target, to.address, source, from.address, size);
    if (target.holdsPoison)
        clearUnknownBits(to.address, size);
    for (const auto& [index, taint] : poisoned)
        markPoison(target, to.address + index, 1, taint);
}

void Memory::fill(Pointer to, const Cell& byte, std::uint64_t size) {
    if (size == 0)
        return;
    const Object& target = access(to, size, Access::Write);
    spendEffort(size);
    m_bytes.fill(offsetOf(to.address), byte.bits, size);
    m_known.fill(offsetOf(to.address), ~byte.unknown, size);
    forgetPointers(target, to.address, size);
    if (byte.taint.isPoison())
        markPoison(target, to.address, size, byte.taint);
}

std::string Memory::readBytes(Pointer from, std::uint64_t size, Moment now) {
    if (size == 0)
        return {};
    const Object& owner = access(from, size, Access::Read);
    spendEffort(8 * size);
    if (const Taint taint = taintOf(owner, from.address, size, now))
        misuse(taint, "a byte of " + owner.name() + " that this call reads");
    return rawBytes(from.address, size).str();
}

std::string Memory::readAnyBytes(Pointer from, std::uint64_t size) {
    if (size == 0)
        return {};
    access(from, size, Access::Read);
    spendEffort(8 * size);
    std::string bytes = rawBytes(from.address, size).str();
    for (std::uint64_t index = 0; index < size; ++index)
        bytes[index] = static_cast<char>(bytes[index] & m_known.data()[offsetOf(from.address) + index]);
    return bytes;
}

std::string Memory::readString(Pointer from, Moment now, std::uint64_t most) {
    if (most == 0)
        return {};
    const Object& owner = access(from, 1, Access::Read);
    const std::uint64_t room = std::min(most, owner.size - (from.address - owner.base));
    const std::uint64_t length = std::min(room, rawBytes(from.address, room).find('\0'));
    std::string text = readBytes(from, std::min(length + 1, room), now);
    if (length == room && room < most)
        owner.fault(sentence("this reads a string past the end of {0}, whose {1} hold no closing zero.", owner.name(),
                             counted(owner.size, "byte")));
    text.resize(length);
    return text;
}

void Memory::writeBytes(Pointer to, llvm::StringRef bytes) {
    if (bytes.empty())
        return;
    forgetPointers(access(to, bytes.size(), Access::Write), to.address, bytes.size());
    spendEffort(bytes.size());
    llvm::copy(bytes, m_bytes.data() + offsetOf(to.address));
    m_bytes.touch(offsetOf(to.address), bytes.size());
    m_known.fill(offsetOf(to.address), 0xFF, bytes.size());
}

} // namespace irloom::step
