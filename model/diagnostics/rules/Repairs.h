#pragma once

#include "model/catalogue/Recipe.h"
#include "model/diagnostics/rules/Inspection.h"

#include <llvm/IR/Instructions.h>

#include <functional>

namespace irloom {

/// Rebuilds an instruction from its altered recipe. `alter` holds no pointer to a part of the module.
struct AlterInstruction {
    std::string name;
    InstructionId instruction;
    std::function<void(Recipe&)> alter;

    std::string label() const { return name; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

/// A new first block that takes over the allocas of the old one, and branches to it.
struct AddEntryBlock {
    FunctionId function;

    std::string label() const { return "Add entry block"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

/// Passes an argument through a cast, and changes the call's function type to suit. A constant is converted in place.
struct ConvertArgument {
    InstructionId call;
    unsigned argument = 0;
    llvm::Instruction::CastOps cast = llvm::Instruction::BitCast;
    llvm::Type* type = nullptr;

    std::string label() const { return "Convert argument"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

/// Whether it is an alloca of a constant size, which can therefore stand anywhere.
bool isFixedSlot(const llvm::Value& value);

void offerMoveToEntry(Inspection& inspection, Diagnostic& problem, const llvm::Instruction& slot, bool isCertain);
/// Offers the nearest few values that fit the problem's operand of `user`.
void offerValues(Inspection& inspection, Diagnostic& problem, llvm::Instruction& user, unsigned operand);
/// Offers each way to make an argument a `type`.
void offerConversions(Inspection& inspection, Diagnostic& problem, const llvm::CallBase& call, unsigned argument,
                      llvm::Type* type);

} // namespace irloom
