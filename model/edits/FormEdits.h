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

/// From one binary operation to another, or from one cast to another. The operands, the type and the flags that still
/// apply stay.
struct ChangeOpcode {
    InstructionId instruction;
    Opcode opcode = Opcode::None;

    std::string label() const { return "Change opcode"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

/// Those with which `ChangeOpcode` would not be refused.
std::vector<Opcode> otherOpcodesFor(const Snapshot& snapshot, InstructionId instruction);

} // namespace irloom
