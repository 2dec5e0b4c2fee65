#pragma once

#include "codegen/worker/step/machine/AddressSpace.h"
#include "codegen/worker/step/machine/Pages.h"
#include "codegen/worker/step/machine/Promises.h"

#include <llvm/IR/DataLayout.h>

#include <cstring>
#include <functional>
#include <map>

namespace irloom::step {

/// Separate objects with bounds, alignment, lifetime and initialised bits, and the provenance of the pointers in them.
/// A faulty access throws a `Stop`. Making an object may move the others, so a reference to one lasts only until then.
class Memory {
    /// All but what lies in pages.
    struct Books {
        AddressSpace space;
        Promises promises;
        /// For poison in memory, when it arose: each entry holds from its address to the next.
        std::map<Address, Taint> poison;
        std::uint64_t liveBytes = 0;
        std::uint32_t lastSerial = 0;
        std::uint32_t lastHeapNumber = 0;
        std::uint64_t effortLeft = std::numeric_limits<std::uint64_t>::max();
    };

public:
    static constexpr std::uint64_t mostBytes = std::uint64_t(2) << 30;

    struct Image {
        Books books;
        std::array<Pages::Image, 4> pages;

        /// Without its pages, which it shares.
        std::size_t footprint() const;
    };

    explicit Memory(const llvm::DataLayout& layout);

    unsigned pointerBits() const { return m_pointerBits; }
    bool isBigEndian() const { return m_isBigEndian; }
    std::uint64_t liveBytes() const { return m_books.liveBytes; }
    Image save();
    void restore(const Image& image);

    /// Work that grows with the bytes touched is counted, so that a limit on steps bounds the time too.
    void limitEffort(std::uint64_t bytes) { m_books.effortLeft = bytes; }
    void spendEffort(std::uint64_t bytes) {
        if (bytes > m_books.effortLeft % effortBetweenCalls) [[unlikely]]
            noteEffort(bytes);
        m_books.effortLeft -= bytes;
    }
    /// Called each time that some milliseconds' worth has been spent.
    std::function<void()> onMuchEffort;

    /// Uninitialised, and aligned to `alignment` and to no more, so that relying on more is caught. Past the limit it
    /// throws.
    Pointer allocate(std::uint64_t size, std::uint64_t alignment, Object::Kind kind, const llvm::Value* source);
    void release(Slot slot, const llvm::Value* ender = nullptr);
    /// Coming to life makes its bytes uninitialised again.
    void setLife(Slot slot, Object::Life life, const llvm::Value* ender = nullptr);
    std::uint32_t nextSerial() const { return m_books.lastSerial + 1; }

    const Object& object(Slot slot) const { return m_objects.data<Object>()[slot]; }
    Object& change(Slot slot) {
        m_objects.touch(slot * sizeof(Object));
        return m_objects.data<Object>()[slot];
    }
    llvm::ArrayRef<Object> objects() const { return {&object(0), m_books.space.slotCount()}; }
    Slot slotOf(const Object& some) const { return &some - &object(0); }
    Pointer startOf(const Object& some) const { return {some.base, {slotOf(some), some.serial}}; }

    /// Dead or alive. Null for a pointer that is near no object, or whose object is long gone.
    const Object* ownerOf(Pointer pointer) const {
        const Object& found =
            object(pointer.provenance.slot != 0 ? pointer.provenance.slot : m_books.space.slotAt(pointer.address));
        return found.serial != 0 && (pointer.provenance.slot == 0 || found.serial == pointer.provenance.serial)
                   ? &found
                   : nullptr;
    }

    Promises& promises() { return m_books.promises; }

    /// The object, if these bytes may be accessed with no closer look; otherwise null.
    template <Access Kind>
    const Object* plainAccess(const Cell& pointer, std::uint32_t size) const {
        const Object& found = object(pointer.provenance.slot);
        const std::uint64_t room = Kind == Access::Read ? found.readable : found.writable;
        const std::uint64_t offset = pointer.bits - found.base;
        return offset < room && offset + size <= room && found.serial == pointer.provenance.serial &&
                       pointer.provenance.loan == 0 && found.serial >= m_books.promises.fence(Kind)
                   ? &found
                   : nullptr;
    }
    const Object& access(Pointer pointer, std::uint64_t size, Access kind, std::uint64_t alignment = 1);

    // These take bytes that `access` has allowed.

    /// `now` is when unknown bits that are no poison arise.
    Lane get(const Object& owner, Address address, unsigned width, Moment now) const;
    void set(const Object& owner, Address address, const Lane& lane);
    /// In this machine's byte order. Nothing unless all its bits are known.
    template <class Word>
    std::optional<Word> getWord(Address address) const {
        const bool isKnown = wordIn<Word>(m_known, address) == std::numeric_limits<Word>::max();
        return isKnown ? std::optional(wordIn<Word>(m_bytes, address)) : std::nullopt;
    }
    template <class Word>
    void setWord(Address address, Word word) {
        setWordIn(m_bytes, address, word);
        if (wordIn<Word>(m_known, address) != std::numeric_limits<Word>::max())
            setWordIn(m_known, address, std::numeric_limits<Word>::max());
    }
    /// Only a pointer at its natural alignment keeps its provenance in memory.
    Provenance provenanceAt(const Object& owner, Address address) const {
        return owner.holdsPointers && isWordStart(address) ? m_provenance.data<Provenance>()[wordOf(address)]
                                                           : Provenance();
    }
    void setProvenance(const Object& owner, Address address, Provenance provenance);
    void forgetPointers(const Object& owner, Address address, std::uint64_t size) {
        if (owner.holdsPointers)
            clearProvenance(address, size);
    }
    /// Initialised or not. It lasts until memory changes.
    llvm::StringRef rawBytes(Address address, std::uint64_t size) const {
        return {m_bytes.data<char>() + offsetOf(address), size};
    }

    // These check the access themselves.

    Lane read(Pointer from, unsigned width, Moment now) {
        return get(access(from, (width + 7) / 8, Access::Read), from.address, width, now);
    }
    void write(Pointer to, const Lane& lane) {
        set(access(to, (lane.bits.getBitWidth() + 7) / 8, Access::Write), to.address, lane);
    }
    /// It must be initialised. `what` is the subject of a sentence.
    Pointer readPointer(Pointer from, Moment now, const char* what);
    void writePointer(Pointer to, Pointer value) { write(to, Lane(value).resized(m_pointerBits)); }
    /// Unknown bytes stay unknown.
    void copy(Pointer to, Pointer from, std::uint64_t size);
    void fill(Pointer to, const Cell& byte, std::uint64_t size);
    /// The bytes must be initialised.
    std::string readBytes(Pointer from, std::uint64_t size, Moment now);
    /// Bytes that are not come as zeros.
    std::string readAnyBytes(Pointer from, std::uint64_t size);
    /// Up to a zero byte, or `most` bytes.
    std::string readString(Pointer from, Moment now, std::uint64_t most = -1);
    void writeBytes(Pointer to, llvm::StringRef bytes);

private:
    static constexpr std::uint64_t effortBetweenCalls = 1 << 26;

    std::size_t offsetOf(Address address) const { return address - m_books.space.start(); }
    std::size_t wordOf(Address address) const { return offsetOf(address) >> m_wordShift; }
    bool isWordStart(Address address) const { return (address & ((1U << m_wordShift) - 1)) == 0; }

    template <class Word>
    Word wordIn(const Pages& pages, Address address) const {
        Word word = 0;
        std::memcpy(&word, pages.data() + offsetOf(address), sizeof word);
        return word;
    }
    template <class Word>
    void setWordIn(Pages& pages, Address address, Word word) {
        const std::size_t offset = offsetOf(address);
        pages.touch(offset);
        pages.touch(offset + sizeof word - 1);
        std::memcpy(pages.data() + offset, &word, sizeof word);
    }

    void noteEffort(std::uint64_t bytes) const;
    AddressSpace::Room freshRoom(unsigned sizeClass);
    [[noreturn]] void explain(Pointer pointer, std::uint64_t size, Access kind) const;
    Taint taintOf(const Object& owner, Address address, std::uint64_t size, Moment now) const;
    void clearProvenance(Address address, std::uint64_t size);
    void admitPointers(const Object& owner);
    void copyProvenance(const Object& target, Address to, const Object& source, Address from, std::uint64_t size);
    void clearUnknownBits(Address address, std::uint64_t size);
    void admitPoison(const Object& owner);
    void markPoison(const Object& owner, Address address, std::uint64_t size, Taint taint);

    Pages m_objects;
    Pages m_bytes;
    /// A mask for each byte. In an object that holds poison, an unknown bit is 1 if it is poison and 0 if it is not.
    Pages m_known;
    /// One for each word.
    Pages m_provenance;
    Books m_books;
    unsigned m_pointerBits;
    unsigned m_wordShift;
    bool m_isBigEndian;
};

} // namespace irloom::step
