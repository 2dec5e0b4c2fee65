#pragma once

#include "codegen/worker/step/machine/Stop.h"

namespace irloom::step {

enum class Access : std::uint8_t { Read, Write };

/// All zeros is a slot that was never used.
struct alignas(64) Object {
    enum class Kind : std::uint8_t { Global, Stack, Heap, Code, External };
    /// A stack object is dormant outside its lifetime markers.
    enum class Life : std::uint8_t { Dead, Live, Dormant };
    enum class Allocator : std::uint8_t { Malloc, New, NewArray };

    Address base;
    std::uint64_t size;
    /// Objects are counted as they are made, from 1.
    std::uint32_t serial;
    /// The size, or 0 while an access needs a closer look.
    std::uint32_t readable;
    std::uint32_t writable;
    /// One more than the index of its latest `noalias` loan.
    std::uint32_t exclusiveLoan;
    /// The global, alloca, call, parameter, function or block that it comes from.
    const llvm::Value* source;
    /// The call that freed it, or ended its lifetime.
    const llvm::Value* ender;
    /// Heap blocks are counted among themselves too.
    std::uint32_t number;
    Kind kind;
    Life life;
    Allocator allocator;
    /// The binary logarithm of the room that it has.
    std::uint8_t sizeClass;
    bool isConstant;
    /// What the library keeps for itself is not shown, and no promise of the program's covers it.
    bool isLibrarys;
    /// Until these are set, the marks of pointers and of poison in its bytes are left over from others.
    bool holdsPointers;
    bool holdsPoison;

    /// One past the end counts.
    bool spans(Address address) const { return address - base <= size; }
    bool holds(Address address, std::uint64_t count) const {
        return spans(address) && count <= size - (address - base);
    }

    /// After a change to what they depend on.
    void setGates() {
        readable = life == Life::Live && exclusiveLoan == 0 ? size : 0;
        writable = isConstant ? 0 : readable;
    }

    std::string name() const;
    /// Such as "4 bytes at offset 8 of %a, which has 10 bytes".
    std::string describePart(Address address, std::uint64_t count) const;
    /// Undefined behaviour, with notes of where the object was made and ended.
    [[noreturn]] void fault(const std::string& message, std::vector<Note> notes = {}) const;
};

inline const char* verbFor(Access kind) {
    return kind == Access::Read ? "reads" : "writes";
}

} // namespace irloom::step
