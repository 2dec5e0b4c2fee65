#pragma once

#include "model/journal/Edit.h"

namespace irloom {

/// One more phi entry, with a hole, for the first edge that lacks one.
struct AddPhiEntry {
    InstructionId phi;

    std::string label() const { return "Add phi entry"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

/// Says which block a phi entry is for.
struct SetPhiBlock {
    OperandSlot entry;
    BlockId block;

    std::string label() const { return "Change phi entry"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

/// A landingpad clause that lets no exception through, until types are put in its array.
struct AddFilter {
    InstructionId pad;

    std::string label() const { return "Add filter"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

} // namespace irloom
