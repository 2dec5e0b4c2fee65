#include "codegen/worker/step/machine/Memory.h"

#include "codegen/worker/step/machine/Stop.h"
#include "model/core/Names.h"

#include <llvm/IR/InstrTypes.h>

namespace irloom::step {

namespace {

constexpr std::size_t quarantinedSlots = 256;
constexpr std::uint64_t baseOffset = std::uint64_t(1) << 29;
constexpr std::uint64_t mostAlignment = std::uint64_t(1) << 24;
/// A dead object keeps storage up to this size, for the next in its slot.
constexpr std::uint64_t mostKeptBytes = 256;

Taint taintOf(const Object& object, Address address, std::uint64_t size, Moment now) {
    Taint taint;
    for (std::uint64_t offset = address - object.base; size > 0; ++offset, --size) {
        if (object.storage[object.size + offset] == 0)
            continue;
        if (!object.poison.empty() && object.poison[offset])
            return object.poison[offset];
        taint = Taint::undefined(now);
    }
    return taint;
}

llvm::APInt withBytesReversed(const llvm::APInt& bits) {
    llvm::APInt reversed = bits;
    for (unsigned low = 0; low < bits.getBitWidth(); low += 8)
        reversed.insertBits(bits.extractBits(8, low), bits.getBitWidth() - 8 - low);
    return reversed;
}

void markPoison(Object& object, Address address, std::uint64_t size, Taint taint) {
    if (taint.isPoison())
        object.poison.resize(object.size);
    if (!object.poison.empty())
        std::fill_n(object.poison.data() + (address - object.base), size, taint.isPoison() ? taint : Taint());
}

} // namespace

std::string Object::name() const {
    if (!source)
        return kind == Kind::Stack ? "the variadic arguments" : "data of the C library";
    if (kind == Kind::Heap)
        return source->getType()->isVoidTy() ? "a heap block" : "the heap block " + nameOf(*source);
    return nameOf(*source);
}

Address Memory::allocate(std::uint64_t size, std::uint64_t alignment, Object::Kind kind, const llvm::Value* source) {
    const bool reuses = m_freeSlots.size() > quarantinedSlots;
    if (size > mostBytes - m_liveBytes || (!reuses && m_objects.size() == 1U << slotBits))
        return 0;
    const std::uint64_t slot = reuses ? m_freeSlots.front() : m_objects.size();
    const Address narrow = m_pointerBits < 64 ? narrowBase(slot, size, std::min(alignment, mostAlignment)) : 0;
    if (m_pointerBits < 64 && narrow == 0)
        return 0;
    if (reuses)
        m_freeSlots.pop_front();
    Object& object = reuses ? m_objects[slot] : m_objects.emplace_back();
    // The top bit stays clear, since programs compare addresses as signed numbers too.
    const std::uint64_t generation = ((object.base >> (offsetBits + slotBits)) + (reuses ? 1 : 0)) % 2048;
    object.base = narrow != 0 ? narrow
                              : (((generation << slotBits) | slot) << offsetBits) + baseOffset +
                                    std::min(alignment, mostAlignment);
    object.size = size;
    object.kind = kind;
    object.source = source;
    object.storage.resize(2 * size);
    m_liveBytes += size;
    setLife(object.base, Object::Life::Live);
    return object.base;
}

std::size_t Memory::narrowSlotOf(Address address) const {
    const auto after = std::ranges::upper_bound(m_regions, address, {}, &Region::start);
    return after != m_regions.begin() && address - after[-1].start < after[-1].size ? after[-1].slot : 0;
}

Address Memory::narrowBase(std::uint32_t slot, std::uint64_t size, std::uint64_t alignment) {
    constexpr Address lowest = 1 << 20;
    constexpr std::uint64_t leastMargin = 64;
    const std::uint64_t margin = std::max(leastMargin, std::min(size, lowest));
    const auto baseIn = [&](const Region& region) {
        return llvm::alignTo(region.start + margin, 2 * alignment) + alignment;
    };
    const std::uint64_t needed = size + (2 * margin) + (3 * alignment);
    if (slot < m_objects.size()) {
        Region& own = std::ranges::upper_bound(m_regions, m_objects[slot].base, {}, &Region::start)[-1];
        if (needed <= own.size)
            return baseIn(own);
    }
    const Region region{m_regions.empty() ? lowest : m_regions.back().start + m_regions.back().size,
                        llvm::NextPowerOf2(needed), slot};
    if (!llvm::isUInt<31>(region.start + region.size))
        return 0;
    if (slot < m_objects.size())
        std::ranges::upper_bound(m_regions, m_objects[slot].base, {}, &Region::start)[-1].slot = 0;
    return baseIn(m_regions.emplace_back(region));
}

void Memory::spendEffort(std::uint64_t bytes) {
    if (bytes > m_effortLeft)
        throw Stop{Outcome::Timeout,
                   "The run did not end within its budget for calls and copies. Is there an endless loop?"};
    m_effortLeft -= bytes;
}

void Memory::release(Address base) {
    Object& object = slotOf(base);
    setLife(base, Object::Life::Dead);
    m_liveBytes -= object.size;
    m_freeSlots.push_back(&object - m_objects.data());
    if (object.size > mostKeptBytes) {
        object.storage = std::vector<std::uint8_t>();
        object.poison = std::vector<Taint>();
    }
}

void Memory::setLife(Address base, Object::Life life) {
    Object& object = slotOf(base);
    object.life = life;
    object.readable = object.writable = life == Object::Life::Live ? object.size : 0;
    if (life == Object::Life::Live) {
        spendEffort(object.size);
        std::fill_n(object.storage.data() + object.size, object.size, 0xFF);
        object.poison.clear();
    }
}

const Object* Memory::objectAt(Address address) const {
    const Object& object = const_cast<Memory*>(this)->slotOf(address);
    return object.base != 0 && (m_pointerBits < 64 || object.base >> offsetBits == address >> offsetBits) ? &object
                                                                                                          : nullptr;
}

Object& Memory::access(Address address, std::uint64_t size, Access kind, std::uint64_t alignment) {
    Object* object =
        kind == Access::Read ? tryAccess<Access::Read>(address, size) : tryAccess<Access::Write>(address, size);
    if (!object)
        explain(address, size, kind);
    if (address % alignment != 0)
        undefinedBehaviour(
            "this access promises an alignment of {0}, but offset {1} of {2} is only sure to be aligned to {3}.",
            alignment, address - object->base, object->name(), address & -address);
    return *object;
}

void Memory::explain(Address address, std::uint64_t size, Access kind) const {
    const char* verb = kind == Access::Read ? "reads" : "writes";
    const Object* object = objectAt(address);
    if (!object)
        undefinedBehaviour(address >> offsetBits == 0 && address < 65536
                               ? "this {0} through a null pointer."
                               : "this {0} at {1:x}, where no object is alive.",
                           verb, address);
    if (object->kind == Object::Kind::External)
        unsupported(object->name() + ", which is defined outside the module");
    if (object->kind == Object::Kind::Code)
        undefinedBehaviour("this {0} {1}, which is code.", verb, object->name());
    if (object->life == Object::Life::Dormant)
        undefinedBehaviour("this {0} {1} outside its lifetime.", verb, object->name());
    if (object->life == Object::Life::Dead)
        undefinedBehaviour("this {0} {1} after {2}.", verb, object->name(),
                           object->kind == Object::Kind::Heap ? "it was freed" : "its function returned");
    if (object->spans(address) && size <= object->size - (address - object->base))
        undefinedBehaviour("this writes {0}, which is constant.", object->name());
    undefinedBehaviour("this {0} {1} at offset {2} of {3}, which has {4}.", verb, counted(size, "byte"),
                       static_cast<std::int64_t>(address - object->base), object->name(),
                       counted(object->size, "byte"));
}

Lane Memory::read(Address address, unsigned width, Moment now) {
    const unsigned size = (width + 7) / 8;
    const Object& object = access(address, size, Access::Read);
    const Taint taint = taintOf(object, address, size, now);
    if (taint.isPoison())
        return Lane::tainted(width, taint);
    llvm::APInt bits(size * 8, 0);
    llvm::APInt unknown(size * 8, 0);
    llvm::LoadIntFromMemory(bits, object.bytesAt(address), size);
    llvm::LoadIntFromMemory(unknown, object.bytesAt(address) + object.size, size);
    if (m_isBigEndian)
        return {withBytesReversed(bits).trunc(width), withBytesReversed(unknown).trunc(width), taint};
    return {bits.trunc(width), unknown.trunc(width), taint};
}

void Memory::write(Address address, const Lane& lane) {
    const unsigned size = (lane.bits.getBitWidth() + 7) / 8;
    Object& object = access(address, size, Access::Write);
    llvm::StoreIntToMemory(lane.bits, object.bytesAt(address), size);
    llvm::StoreIntToMemory(lane.unknown, object.bytesAt(address) + object.size, size);
    if (m_isBigEndian) {
        for (std::uint8_t* bytes : {object.bytesAt(address), object.bytesAt(address) + object.size})
            std::reverse(bytes, bytes + size);
    }
    markPoison(object, address, size, lane.taint);
}

void Memory::copy(Address to, Address from, std::uint64_t size) {
    if (size == 0)
        return;
    const Object& source = access(from, size, Access::Read);
    Object& target = access(to, size, Access::Write);
    spendEffort(size);
    std::memmove(target.bytesAt(to), source.bytesAt(from), size);
    std::memmove(target.bytesAt(to) + target.size, source.bytesAt(from) + source.size, size);
    if (source.poison.empty())
        return markPoison(target, to, size, {});
    target.poison.resize(target.size);
    std::memmove(&target.poison[to - target.base], &source.poison[from - source.base], size * sizeof(Taint));
}

void Memory::fill(Address to, const Cell& byte, std::uint64_t size) {
    if (size == 0)
        return;
    Object& target = access(to, size, Access::Write);
    spendEffort(size);
    std::fill_n(target.bytesAt(to), size, byte.bits);
    std::fill_n(target.bytesAt(to) + target.size, size, byte.unknown);
    markPoison(target, to, size, byte.taint);
}

std::string Memory::readBytes(Address address, std::uint64_t size, Moment now) {
    if (size == 0)
        return {};
    const Object& object = access(address, size, Access::Read);
    spendEffort(8 * size);
    if (const Taint taint = taintOf(object, address, size, now))
        misuse(taint, "a byte of " + object.name() + " that this call reads");
    return {reinterpret_cast<const char*>(object.bytesAt(address)), size};
}

std::string Memory::readString(Address address, Moment now, std::uint64_t most) {
    if (most == 0)
        return {};
    const Object& object = access(address, 1, Access::Read);
    const std::uint64_t room = std::min(most, object.size - (address - object.base));
    const std::uint64_t length =
        std::find(object.bytesAt(address), object.bytesAt(address) + room, 0) - object.bytesAt(address);
    std::string text = readBytes(address, std::min(length + 1, room), now);
    if (length == room && room < most)
        undefinedBehaviour("this reads a string past the end of {0}, which holds no closing zero.", object.name());
    text.resize(length);
    return text;
}

void Memory::writeBytes(Address address, llvm::StringRef bytes) {
    fill(address, {}, bytes.size());
    if (!bytes.empty())
        llvm::copy(bytes, slotOf(address).bytesAt(address));
}

} // namespace irloom::step
