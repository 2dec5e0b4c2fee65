#pragma once

#include "model/core/Id.h"
#include "model/journal/Edit.h"

#include <string>

namespace irloom {

/// Takes off the flags that can make an instruction's result poison.
struct DropPoisonFlags {
    InstructionId instruction;

    std::string label() const { return "Drop flags"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

/// Passes one operand through a new `freeze`. For a phi, that stands at the end of the entry's block.
struct FreezeOperand {
    InstructionId instruction;
    /// In LLVM's order.
    unsigned operand = 0;

    std::string label() const { return "Freeze operand"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

} // namespace irloom
