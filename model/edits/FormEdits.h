#pragma once

#include "model/catalogue/Form.h"
#include "model/edits/Edit.h"
#include "model/edits/Operand.h"

#include <optional>

namespace irloom {

/// An instruction given in full. It snaps as `DropInstruction` does, but a phi has just the entries given.
struct InsertInstruction {
    Position position;
    Form form;
    /// As `Recipe` orders them. A successor with no id is a new block.
    std::vector<Operand> operands;
    std::vector<BlockId> blocks;
    /// A number is added if it is taken. Empty leaves the result unnamed; none names it after the opcode.
    std::optional<std::string> name;

    std::string label() const { return "Insert instruction"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

/// Changes predicate, flags, alignment or anything else but operands and blocks.
struct SetForm {
    InstructionId instruction;
    Form form;

    std::string label() const { return "Change instruction"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

} // namespace irloom
