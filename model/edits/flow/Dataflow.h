#pragma once

#include "model/catalogue/Opcode.h"
#include "model/edits/surgery/Operand.h"
#include "model/journal/Edit.h"

namespace irloom {

/// Of an argument or a result, but for those in the replacement itself.
struct ReplaceUses {
    ValueId value;
    Operand replacement;

    std::string label() const { return "Replace all uses"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

/// Stores an argument or a result in a new alloca, and loads it at each use. Returns the alloca.
struct MoveToStack {
    ValueId value;

    std::string label() const { return "Move to a stack slot"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

/// The reverse, for an alloca that is only loaded and stored. What was never stored is `undef`.
struct PromoteSlot {
    InstructionId slot;

    std::string label() const { return "Turn stack slot into values"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

/// Mends the uses that a result does not dominate. On the paths that skip it, the phis get holes.
struct InsertPhis {
    InstructionId value;

    std::string label() const { return "Insert phi"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

/// Wires a value of another type through a new cast.
struct WireThroughCast {
    OperandSlot slot;
    ValueId value;
    Opcode cast = Opcode::None;

    std::string label() const { return "Wire through a cast"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

/// The casts with which `WireThroughCast` would not be refused.
std::vector<Opcode> castsFor(const Snapshot& snapshot, OperandSlot slot, ValueId value);

} // namespace irloom
