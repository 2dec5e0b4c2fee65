#pragma once

#include "codegen/worker/prove/encoding/Heap.h"
#include "codegen/worker/prove/encoding/Pair.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Instructions.h>

namespace irloom::prove {

/// Whether it is only loaded and stored whole, so that its contents can be followed as a value.
bool isPlainSlot(const llvm::AllocaInst& slot);
bool hasLifetimeMarkers(const llvm::AllocaInst& slot);
/// Whether anything but its own function's instructions may get hold of it.
bool mayEscape(const llvm::Value& pointer);

/// The objects of memory that both functions of a pair know, by number.
///
/// 0 is null's. Next come the globals, and up to `firstPrivate` whatever else lies outside. From there on are the
/// allocas, and the objects of `noalias` and `byval` parameters: first those that cannot escape, then those that can.
class Objects {
public:
    static constexpr unsigned firstPrivate = 0x800;
    static constexpr unsigned firstEscaping = 0xC00;
    /// Marks the bytes of a number, which have the provenance of whatever lies at the address that they spell.
    static constexpr unsigned ofNumbers = firstEscaping - 1;

    struct Known {
        /// The target's, if both functions have it.
        const llvm::Value* origin = nullptr;
        std::optional<std::uint64_t> size;
        std::uint64_t leastSize = 0;
        llvm::Align alignment;
        bool isInBoth = false;
    };

    explicit Objects(const Pair& pair);

    unsigned pointerBits() const { return m_pointerBits; }
    /// Of a global, an alloca of one of the two functions, or a parameter with an object of its own. Otherwise 0.
    unsigned numberOf(const llvm::Value& value, Side side) const;
    /// For one more execution of an alloca that is not in an entry block, or that belongs to a callee.
    unsigned add(const llvm::AllocaInst& slot);
    const std::map<unsigned, Known>& known() const { return m_known; }
    const Known* find(const Term& object) const;

    /// Each notes the axioms of the object.
    Term baseOf(const Term& object);
    Term sizeOf(const Term& object);
    Term isWritable(const Term& object);
    /// `epoch` changes with each call that may free memory.
    Term isAllocated(const Term& object, const Term& epoch);
    Term holds(const Lane& pointer, const Term& size);
    Term isAligned(const Lane& pointer, llvm::Align alignment);
    Term areApart(const Term& first, const Term& second);

    static Term isLocal(const Term& object);
    static Term isEscaping(const Term& object);

    /// True of every memory.
    const std::vector<Term>& axioms() const { return m_axioms; }
    /// Whether the two functions' escaping allocas can only be paired as they are.
    bool pairsLocalsSurely() const { return m_pairsLocalsSurely; }

private:
    void addGlobalsOf(const llvm::Value& start, Side side);
    void addGlobal(const llvm::GlobalObject& global, Side side);
    void addParameters(const Pair& pair);
    void addAllocas(const Pair& pair);
    unsigned nextLocal(bool escapes);
    void introduce(const Term& object);

    unsigned m_pointerBits;
    const llvm::Function& m_source;
    const llvm::Function& m_target;
    std::array<llvm::DenseMap<const llvm::Value*, unsigned>, 2> m_numbers;
    std::map<std::string, unsigned> m_globalsByKey;
    std::map<unsigned, Known> m_known;
    std::array<unsigned, 2> m_nextLocal{firstPrivate, firstEscaping};
    std::map<unsigned, Term> m_introduced;
    std::vector<Term> m_axioms;
    bool m_pairsLocalsSurely = true;
};

} // namespace irloom::prove
