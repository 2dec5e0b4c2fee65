#include "model/edits/FormEdits.h"

#include "model/edits/surgery/Plans.h"

namespace irloom {

namespace {

llvm::Expected<RebuildPlan> plan(const Snapshot& snapshot, const SetForm& edit) {
    return planRebuild(snapshot, edit.instruction, [&](Recipe& recipe) {
        recipe.form = edit.form;
        return llvm::Error::success();
    });
}

} // namespace

llvm::Error SetForm::check(const Snapshot& snapshot) const {
    return plan(snapshot, *this).takeError();
}

llvm::Expected<ValueId> SetForm::perform(Transaction& transaction) const {
    return carryOut(transaction, plan(transaction.snapshot(), *this));
}

} // namespace irloom
