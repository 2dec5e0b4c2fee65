#pragma once

#include "codegen/worker/step/machine/Cell.h"

#include <llvm/IR/DataLayout.h>

#include <deque>
#include <string>
#include <vector>

namespace llvm {
class Value;
}

namespace irloom::step {

/// From the top: a generation, an object's slot, and 30 bits around the object. So a pointer knows its object even
/// after a trip through memory or through an integer, and one that strays does not reach the next object.
/// Pointers of 32 bits have no room for that: there, each slot has a region of addresses with room around its object.
using Address = std::uint64_t;

struct Object {
    enum class Kind : std::uint8_t { Global, Stack, Heap, Code, External };
    /// A stack object is dormant outside its lifetime markers.
    enum class Life : std::uint8_t { Live, Dormant, Dead };

    Address base = 0;
    std::uint64_t size = 0;
    /// The size, or 0 while it may not be read or written.
    std::uint64_t readable = 0;
    std::uint64_t writable = 0;
    /// Its bytes, and then for each a mask of the unknown bits.
    std::vector<std::uint8_t> storage;
    /// For each unknown byte, whether it is poison. Empty until one is.
    std::vector<Taint> poison;
    /// The global, alloca, call, parameter, function or block that it comes from.
    const llvm::Value* source = nullptr;
    Kind kind = Kind::Global;
    Life life = Life::Dead;

    std::uint8_t* bytesAt(Address address) { return storage.data() + (address - base); }
    const std::uint8_t* bytesAt(Address address) const { return storage.data() + (address - base); }
    /// One past the end counts.
    bool spans(Address address) const { return address - base <= size; }
    std::string name() const;
};

enum class Access : std::uint8_t { Read, Write };

/// Separate objects with bounds, alignment, lifetime and initialised bits. A faulty access throws a `Stop`.
class Memory {
public:
    static constexpr std::uint64_t mostBytes = std::uint64_t(256) << 20;

    explicit Memory(const llvm::DataLayout& layout = {})
        : m_objects(1), m_pointerBits(layout.getPointerSizeInBits()), m_isBigEndian(layout.isBigEndian()) {}

    unsigned pointerBits() const { return m_pointerBits; }
    bool isBigEndian() const { return m_isBigEndian; }

    /// Work that grows with the bytes touched is counted, so that a limit on steps bounds the time too.
    void limitEffort(std::uint64_t bytes) { m_effortLeft = bytes; }
    void spendEffort(std::uint64_t bytes);

    /// Uninitialised, and aligned to `alignment` and to no more, so that relying on more is caught. 0 past the limit.
    Address allocate(std::uint64_t size, std::uint64_t alignment, Object::Kind kind, const llvm::Value* source);
    void release(Address base);
    /// Coming to life makes its bytes uninitialised again.
    void setLife(Address base, Object::Life life);
    void makeReadOnly(Address base) { slotOf(base).writable = 0; }

    /// Dead or alive. Null for an address that is near no object, or whose object is long gone.
    const Object* objectAt(Address address) const;
    const std::vector<Object>& objects() const { return m_objects; }
    std::size_t footprint() const { return (2 * m_liveBytes) + (m_objects.size() * (sizeof(Object) + 32)); }

    /// The object, if these bytes may be accessed; otherwise null.
    template <Access Kind>
    Object* tryAccess(Address address, std::uint64_t size) {
        Object& object = slotOf(address);
        const std::uint64_t room = Kind == Access::Read ? object.readable : object.writable;
        return address - object.base < room && size <= room - (address - object.base) ? &object : nullptr;
    }
    Object& access(Address address, std::uint64_t size, Access kind, std::uint64_t alignment = 1);

    /// `now` is when unknown bits that are no poison arise.
    Lane read(Address address, unsigned width, Moment now);
    void write(Address address, const Lane& lane);
    void writePointer(Address address, Address value) { write(address, llvm::APInt(m_pointerBits, value)); }
    /// Unknown bytes stay unknown.
    void copy(Address to, Address from, std::uint64_t size);
    void fill(Address to, const Cell& byte, std::uint64_t size);
    /// The bytes must be initialised.
    std::string readBytes(Address address, std::uint64_t size, Moment now);
    /// Up to a zero byte, or `most` bytes.
    std::string readString(Address address, Moment now, std::uint64_t most = -1);
    void writeBytes(Address address, llvm::StringRef bytes);

private:
    static constexpr unsigned offsetBits = 30;
    static constexpr unsigned slotBits = 22;

    Object& slotOf(Address address) {
        const std::size_t slot = (address >> offsetBits) & ((1U << slotBits) - 1);
        if (m_pointerBits < 64) [[unlikely]]
            return m_objects[narrowSlotOf(address)];
        return m_objects[slot < m_objects.size() ? slot : 0];
    }
    std::size_t narrowSlotOf(Address address) const;
    /// 0 if the addresses have run out.
    Address narrowBase(std::uint32_t slot, std::uint64_t size, std::uint64_t alignment);
    [[noreturn]] void explain(Address address, std::uint64_t size, Access kind) const;

    /// Slot 0 stays empty, for null.
    std::vector<Object> m_objects;
    /// The oldest first. A dead object waits here a while, so that a late use can still be told its name.
    std::deque<std::uint32_t> m_freeSlots;
    std::uint64_t m_liveBytes = 0;
    std::uint64_t m_effortLeft = std::numeric_limits<std::uint64_t>::max();
    unsigned m_pointerBits;
    bool m_isBigEndian;

    struct Region {
        Address start = 0;
        std::uint64_t size = 0;
        std::uint32_t slot = 0;
    };
    /// By rising address. One whose slot has outgrown it belongs to slot 0.
    std::vector<Region> m_regions;
};

} // namespace irloom::step
