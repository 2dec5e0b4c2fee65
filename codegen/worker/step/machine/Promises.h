#pragma once

#include "codegen/worker/step/machine/Object.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Attributes.h>
#include <llvm/Support/ModRef.h>

namespace irloom::step {

/// What a pointer parameter promises of the way that it is used.
struct Terms {
    /// `noalias`.
    bool isExclusive = false;
    bool mayBeKept = true;
    bool mayBeReturned = true;
    llvm::ModRefInfo allowed = llvm::ModRefInfo::ModRef;

    static Terms of(llvm::AttributeSet attributes);
    bool promisesAnything() const { return isExclusive || !mayBeKept || allowed != llvm::ModRefInfo::ModRef; }
    friend Terms operator&(Terms first, Terms second);
};

/// Holds the calls under way to what their attributes promise about memory.
///
/// A pointer that passes through a parameter with terms is *lent*: it and all that is derived from it carry the id of
/// the loan. A function with `memory(...)` puts a *fence* before all objects that are older than its call.
class Promises {
public:
    /// Objects with a lower serial are behind a fence for this kind of access.
    std::uint32_t fence(Access kind) const { return m_fenceSerials[static_cast<std::size_t>(kind)]; }
    /// Of the innermost call that has promised anything, counted from 1.
    std::size_t depth() const { return m_depth; }

    /// The object is that of `provenance`. Its gates may change.
    void lend(Provenance& provenance, Object& object, Terms terms, const llvm::Argument& parameter, std::size_t depth);
    void addFence(llvm::MemoryEffects effects, std::uint32_t firstSerial, const llvm::Function& function,
                  std::size_t depth);
    /// For a pointer that leaves the call at `depth` as its result, or as an argument of its tail call.
    void handBack(Provenance& provenance, std::size_t depth, bool isResult) const;
    /// Ends all that calls at this depth or deeper have promised. `objectIn` gives an object to change.
    void endFrom(std::size_t depth, llvm::function_ref<Object&(Slot)> objectIn);

    /// Notes an access within the object's bounds, and throws if it breaks a promise.
    void check(Pointer pointer, const Object& object, std::uint64_t size, Access kind);
    /// For input and output.
    void checkMayTouchTheWorld() const;

    std::size_t footprint() const;

private:
    /// A bit for each of 64 bytes.
    struct Touches {
        std::uint64_t throughLoan = 0;
        std::uint64_t otherwise = 0;
        std::uint64_t written = 0;
    };

    struct Loan {
        /// They rise, and are odd for a pointer that must not outlive the call.
        std::uint32_t id = 0;
        Provenance lender;
        std::size_t depth = 0;
        const llvm::Argument* parameter = nullptr;
        bool mayBeReturned = true;
        /// With what earlier loans of the pointer forbid, and the parameter that forbids it.
        llvm::ModRefInfo allowed = llvm::ModRefInfo::ModRef;
        const llvm::Argument* restricter = nullptr;
        /// For `noalias`: what the object's `exclusiveLoan` was.
        std::optional<std::uint32_t> formerExclusive;
        llvm::DenseMap<Address, Touches> touches{0};
    };

    struct Fence {
        llvm::MemoryEffects effects;
        std::uint32_t firstSerial = 0;
        std::size_t depth = 0;
        const llvm::Function* function = nullptr;
        std::array<std::uint32_t, 2> formerSerials{};
    };

    /// Null once it has ended.
    const Loan* find(std::uint32_t id) const;
    /// The first loan from which the pointer stems whose call is no deeper than `depth`, or null if there is none.
    /// Nothing if that is no longer known.
    std::optional<const Loan*> ancestorOf(Provenance provenance, std::size_t depth) const;
    void checkExclusive(Pointer pointer, const Object& object, std::uint64_t size, Access kind);
    void checkFences(Pointer pointer, const Object& object, Access kind) const;

    std::vector<Loan> m_loans;
    std::vector<Fence> m_fences;
    std::array<std::uint32_t, 2> m_fenceSerials{};
    std::uint32_t m_lastId = 0;
    std::size_t m_depth = 0;
};

} // namespace irloom::step
