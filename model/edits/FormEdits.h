#pragma once

#include "model/catalogue/Form.h"
#include "model/journal/Edit.h"

namespace irloom {

/// Changes predicate, flags, alignment or anything else but operands and blocks.
struct SetForm {
    InstructionId instruction;
    Form form;

    std::string label() const { return "Change instruction"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

} // namespace irloom
