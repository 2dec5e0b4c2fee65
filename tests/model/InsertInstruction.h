#pragma once

#include "model/catalogue/Form.h"
#include "model/edits/surgery/Operand.h"
#include "model/journal/Edit.h"

#include <optional>

namespace irloom {

/// An instruction given in full, with which tests reach every recipe of the catalogue. It snaps as `DropInstruction`
/// does, but a phi has just the entries given.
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

} // namespace irloom
