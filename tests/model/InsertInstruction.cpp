#include "tests/model/InsertInstruction.h"

#include "model/edits/surgery/Plans.h"

namespace irloom {
namespace {

llvm::Expected<InsertPlan> plan(const Snapshot& snapshot, const InsertInstruction& edit) {
    return planInsert(snapshot, edit.position, edit.form, [&](Recipe& recipe, llvm::BasicBlock&) -> llvm::Error {
        for (const Operand& operand : edit.operands)
            IRLOOM_TRY(resolve(snapshot, operand, recipe, nullptr).moveInto(recipe.operands.emplace_back()));
        for (const BlockId block : edit.blocks)
            IRLOOM_TRY(resolve(snapshot, block, *recipe.host).moveInto(recipe.blocks.emplace_back()));
        return checkSpelling(edit.name.value_or(""));
    });
}

} // namespace

llvm::Error InsertInstruction::check(const Snapshot& snapshot) const {
    return plan(snapshot, *this).takeError();
}

llvm::Expected<ValueId> InsertInstruction::perform(Transaction& transaction) const {
    return carryOut(transaction, plan(transaction.snapshot(), *this), name);
}

} // namespace irloom
