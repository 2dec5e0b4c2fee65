#include "model/edits/FormEdits.h"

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

llvm::Expected<RebuildPlan> plan(const Snapshot& snapshot, const SetForm& edit) {
    return planRebuild(snapshot, edit.instruction, [&](Recipe& recipe) {
        recipe.form = edit.form;
        return llvm::Error::success();
    });
}

} // namespace

llvm::Error InsertInstruction::check(const Snapshot& snapshot) const {
    return plan(snapshot, *this).takeError();
}

llvm::Expected<ValueId> InsertInstruction::perform(Transaction& transaction) const {
    return carryOut(transaction, plan(transaction.snapshot(), *this), name);
}

llvm::Error SetForm::check(const Snapshot& snapshot) const {
    return plan(snapshot, *this).takeError();
}

llvm::Expected<ValueId> SetForm::perform(Transaction& transaction) const {
    return carryOut(transaction, plan(transaction.snapshot(), *this));
}

} // namespace irloom
