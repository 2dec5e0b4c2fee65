#pragma once

#include "model/catalogue/Palette.h"
#include "model/edits/surgery/Operand.h"
#include "model/journal/Edit.h"

namespace irloom {

/// A fresh instruction from the palette, with holes for operands. A phi snaps to the top of the block and gets an
/// entry for each edge; anything else snaps below the phis. A terminator replaces the old one, keeps what successors
/// it can, and gets new blocks for the rest.
struct DropInstruction {
    PaletteItem item;
    Position position;
    /// For a call. Without one the callee is a hole.
    ValueId callee;

    std::string label() const { return "Insert " + item.label.toStdString(); }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

/// Within a function, snapping as a drop does. A phi that changes blocks gets entries for its new edges.
struct MoveInstruction {
    InstructionId instruction;
    Position position;

    std::string label() const { return "Move instruction"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

/// Wires a value, sets a constant or leaves a hole. While the result is unused or keeps its type, an operand of
/// another type retypes the instruction's holes and literals; a new callee brings its signature. See `checkWrittenType`
/// for stores.
struct SetOperand {
    OperandSlot slot;
    Operand operand;

    std::string label() const { return "Set operand"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

/// One more index, variadic argument, switch case, clause or target; or a condition for a plain br.
struct AddOperand {
    InstructionId instruction;

    std::string label() const { return "Add operand"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

/// The reverse of `AddOperand`. A switch case or a phi entry goes with its block.
struct RemoveOperand {
    OperandSlot slot;

    std::string label() const { return "Remove operand"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

/// Sets the type that `principalType` gives.
struct SetType {
    InstructionId instruction;
    llvm::Type* type = nullptr;

    std::string label() const { return "Change type"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

} // namespace irloom
