#pragma once

#include <llvm/ADT/APInt.h>
#include <llvm/ADT/STLFunctionalExtras.h>

#include <cstdint>
#include <optional>

namespace llvm {
class Type;
}

namespace irloom::step {

/// How many instructions have run. Phis are part of the branch that leads to them.
using Moment = std::uint64_t;
inline constexpr Moment lastMoment = 2'000'000'000;

/// Whether a value is poison or has undefined bits, and when that arose.
class Taint {
public:
    Taint() = default;
    /// With no moment, it is a `poison` or `undef` written in the code.
    static Taint poison(Moment at = written) { return Taint(poisonBit | static_cast<std::uint32_t>(at + 1)); }
    static Taint undefined(Moment at = written) { return Taint(static_cast<std::uint32_t>(at + 1)); }

    explicit operator bool() const { return m_code != 0; }
    bool isPoison() const { return (m_code & poisonBit) != 0; }
    std::optional<Moment> origin() const {
        const Moment at = (m_code & ~poisonBit) - 1U;
        return *this && at != written ? std::optional(at) : std::nullopt;
    }
    /// What was written in the code arises where it is first used.
    Taint usedAt(Moment now) const { return !*this || origin() ? *this : isPoison() ? poison(now) : undefined(now); }

private:
    static constexpr std::uint32_t poisonBit = 1U << 31;
    static constexpr Moment written = poisonBit - 2;
    explicit Taint(std::uint32_t code) : m_code(code) {}

    std::uint32_t m_code = 0;
};

using Address = std::uint64_t;
/// The index of an object in the table of objects. Slot 0 holds none.
using Slot = std::uint32_t;

/// Which object a pointer may reach, and by what right. With no slot, as after `inttoptr`, its address decides.
struct Provenance {
    Slot slot = 0;
    /// Tells the object from earlier and later ones in its slot.
    std::uint32_t serial = 0;
    /// Set once it has passed through a parameter that makes a promise. See `Promises`.
    std::uint32_t loan = 0;
};

struct Pointer {
    Address address = 0;
    Provenance provenance;

    explicit operator bool() const { return address != 0; }
    Pointer operator+(std::uint64_t offset) const { return {address + offset, provenance}; }
};

/// Up to 64 bits of a value. A wider scalar takes several cells, and a vector or an aggregate those of its parts.
struct Cell {
    /// Zero above the value's width, and where it is unknown.
    std::uint64_t bits = 0;
    std::uint64_t unknown = 0;
    Taint taint;
    /// Only a pointer with no taint has one.
    Provenance provenance;

    static Cell of(Pointer pointer) { return {pointer.address, 0, {}, pointer.provenance}; }
    Pointer pointer() const { return {bits, provenance}; }
};

/// One scalar, of any width.
struct Lane {
    llvm::APInt bits;
    llvm::APInt unknown;
    Taint taint;
    Provenance provenance;

    Lane(llvm::APInt value) : bits(std::move(value)), unknown(bits.getBitWidth(), 0) {}
    Lane(Pointer pointer) : bits(64, pointer.address), unknown(64, 0), provenance(pointer.provenance) {}
    /// It is clean if no bit is unknown.
    Lane(const llvm::APInt& value, const llvm::APInt& mask, Taint why)
        : bits(value & ~mask), unknown(mask), taint(mask.isZero() ? Taint() : why) {}
    Lane resized(unsigned width) const {
        Lane other =
            taint.isPoison() ? tainted(width, taint) : Lane(bits.zextOrTrunc(width), unknown.zextOrTrunc(width), taint);
        other.provenance = provenance;
        return other;
    }

    static Lane tainted(unsigned width, Taint why) {
        return {llvm::APInt(width, 0), llvm::APInt::getAllOnes(width), why};
    }
};

/// Of a scalar or of a vector's lanes. Pointers have 64 bits here, of which a narrower one uses the low ones.
unsigned laneWidth(const llvm::Type& type);
/// 1 for a scalar.
unsigned laneCount(const llvm::Type& type);
/// It saturates.
std::uint64_t cellCount(const llvm::Type& type);
/// Where a field or an element starts among the cells of its aggregate.
std::uint64_t cellOffset(const llvm::Type& aggregate, unsigned index);

Lane readLane(const Cell* value, unsigned width, unsigned index = 0);
void writeLane(Cell* value, const Lane& lane, unsigned index = 0);

/// Visits each scalar of a value, with its cells and its type.
void forEachScalar(llvm::Type& type, Cell* value, llvm::function_ref<void(Cell*, llvm::Type&)> visit);

void taintAll(llvm::Type& type, Cell* value, Taint taint);

/// The lanes of a scalar or a vector as one integer, and back. The first is lowest unless the machine is big-endian.
/// Poison covers whole lanes.
Lane joinLanes(const llvm::Type& type, const Cell* value, bool isBigEndian);
void splitLanes(const llvm::Type& type, const Lane& whole, Cell* value, bool isBigEndian);

} // namespace irloom::step
