#pragma once

#include "codegen/worker/step/machine/Memory.h"

#include <llvm/IR/Attributes.h>
#include <llvm/IR/ConstantRange.h>
#include <llvm/IR/FMF.h>
#include <llvm/IR/Instructions.h>

namespace irloom::step {

/// What attributes, metadata or fast-math flags promise of an argument, a result or a loaded value. Breaking most of
/// these promises makes the value poison; breaking `noundef` or `dereferenceable` is undefined behaviour.
class Contract {
public:
    Contract() = default;
    Contract(llvm::AttributeSet attributes, llvm::Type& type, llvm::FastMathFlags flags = {});
    explicit Contract(const llvm::LoadInst& load);

    /// `what` is the value, as the subject of a sentence.
    void enforce(Cell* value, const Memory& memory, Moment now, const char* what) const {
        if ((m_needsLook || (m_isDefined && value->taint)) && !isPlainlyKeptBy(*value, memory))
            examine(value, memory, now, what);
    }

    void waiveDereferenceable() { m_dereferenceable = m_dereferenceableOrNull = 0; }

    /// Whether any clean scalar keeps it.
    bool asksOnlyForAValue() const { return !m_needsLook; }
    bool promisesBytes() const { return m_dereferenceableOrNull > 0 || m_isNonNull; }
    bool asksForAnything() const { return m_needsLook || m_isDefined; }

private:
    /// Quick, and for clean pointers and integers of one cell only.
    bool isPlainlyKeptBy(const Cell& value, const Memory& memory) const;
    void examine(Cell* value, const Memory& memory, Moment now, const char* what) const;
    bool isKeptBy(const llvm::APInt& bits, const llvm::Type& scalar) const;
    bool hasItsBytes(Pointer pointer, const Memory& memory) const;
    void noteNeeds();

    llvm::Type* m_type = nullptr;
    bool m_isDefined = false;
    bool m_isNonNull = false;
    bool m_needsLook = false;
    std::uint64_t m_alignment = 1;
    /// For a pointer that is not null, and for any.
    std::uint64_t m_dereferenceableOrNull = 0;
    std::uint64_t m_dereferenceable = 0;
    std::vector<llvm::ConstantRange> m_ranges;
    llvm::FPClassTest m_excluded = llvm::fcNone;
};

} // namespace irloom::step
