#pragma once

#include "model/edits/surgery/Building.h"
#include "model/edits/surgery/Lookup.h"

namespace irloom {

/// An edit of one instruction works out a plan without changing anything. Its `check` and its `perform` share that
/// work, so they cannot disagree.

struct RebuildPlan {
    llvm::Instruction* old = nullptr;
    Recipe recipe;
};

struct InsertPlan {
    Recipe recipe;
    /// A terminator replaces this one's block's terminator instead.
    llvm::Instruction* before = nullptr;
};

/// Lets `alter` change the instruction's recipe, and checks the outcome.
llvm::Expected<RebuildPlan> planRebuild(const Snapshot& snapshot, InstructionId instruction,
                                        llvm::function_ref<llvm::Error(Recipe&)> alter);

/// Lets `fill` complete a recipe of the given form for its block, and checks the outcome.
llvm::Expected<InsertPlan> planInsert(const Snapshot& snapshot, Position position, const Form& form,
                                      llvm::function_ref<llvm::Error(Recipe&, llvm::BasicBlock&)> fill);

llvm::Expected<ValueId> carryOut(Transaction& transaction, llvm::Expected<RebuildPlan> plan);
llvm::Expected<ValueId> carryOut(Transaction& transaction, llvm::Expected<InsertPlan> plan,
                                 const std::optional<std::string>& name = std::nullopt);

} // namespace irloom
