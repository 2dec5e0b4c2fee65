#pragma once

#include "codegen/worker/step/machine/Memory.h"

#include <llvm/ADT/FloatingPointMode.h>
#include <llvm/IR/Attributes.h>
#include <llvm/IR/ConstantRange.h>

namespace llvm {
class LoadInst;
}

namespace irloom::step {

/// What attributes or metadata promise of an argument, a result or a loaded value. Breaking most of these promises
/// makes the value poison; breaking `noundef` or `dereferenceable` is undefined behaviour.
class Contract {
public:
    Contract() = default;
    Contract(llvm::AttributeSet attributes, llvm::Type& type);
    explicit Contract(const llvm::LoadInst& load);

    /// `what` is the value, as the subject of a sentence.
    void enforce(Cell* value, const Memory& memory, Moment now, const char* what) const {
        if (m_needsLook || (m_isDefined && value->taint))
            examine(value, memory, now, what);
    }
    /// Whether any clean scalar keeps it.
    bool asksOnlyForAValue() const { return !m_needsLook; }

private:
    void examine(Cell* value, const Memory& memory, Moment now, const char* what) const;
    bool isKeptBy(const llvm::APInt& bits, const llvm::Type& scalar) const;
    void noteNeeds();

    llvm::Type* m_type = nullptr;
    bool m_isDefined = false;
    bool m_isNonNull = false;
    bool m_needsLook = false;
    std::uint64_t m_alignment = 1;
    std::uint64_t m_dereferenceable = 0;
    std::vector<llvm::ConstantRange> m_ranges;
    llvm::FPClassTest m_excluded = llvm::fcNone;
};

} // namespace irloom::step
