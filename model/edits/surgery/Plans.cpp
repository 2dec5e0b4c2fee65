#include "model/edits/surgery/Plans.h"

namespace irloom {

llvm::Expected<RebuildPlan> planRebuild(const Snapshot& snapshot, InstructionId instruction,
                                        llvm::function_ref<llvm::Error(Recipe&)> alter) {
    auto old = lookUp(snapshot, instruction);
    IRLOOM_TRY(old);
    Recipe recipe = recipeOf(*old);
    IRLOOM_TRY(alter(recipe));
    IRLOOM_TRY(checkRebuild(*old, recipe));
    return RebuildPlan{&*old, std::move(recipe)};
}

llvm::Expected<InsertPlan> planInsert(const Snapshot& snapshot, Position position, const Form& form,
                                      llvm::function_ref<llvm::Error(Recipe&, llvm::BasicBlock&)> fill) {
    auto before = landingPoint(snapshot, position, form.opcode == Opcode::PHI);
    IRLOOM_TRY(before);
    llvm::BasicBlock& block = *before->getParent();
    Recipe recipe{block.getParent(), form};
    IRLOOM_TRY(fill(recipe, block));
    IRLOOM_TRY(infoOf(form.opcode).isTerminator() ? checkRebuild(block.back(), recipe)
                                                  : checkRecipe(recipe).takeError());
    return InsertPlan{std::move(recipe), &*before};
}

llvm::Expected<ValueId> carryOut(Transaction& transaction, llvm::Expected<RebuildPlan> plan) {
    IRLOOM_TRY(plan);
    return transaction.snapshot().idOf(&rebuild(transaction, *plan->old, plan->recipe));
}

llvm::Expected<ValueId> carryOut(Transaction& transaction, llvm::Expected<InsertPlan> plan,
                                 const std::optional<std::string>& name) {
    IRLOOM_TRY(plan);
    if (!infoOf(plan->recipe.form.opcode).isTerminator())
        return transaction.snapshot().idOf(&insertAbove(transaction, plan->recipe, *plan->before, name));
    llvm::Instruction& fresh = rebuild(transaction, plan->before->getParent()->back(), plan->recipe);
    if (name && !fresh.getType()->isVoidTy() && fresh.getName() != *name)
        transaction.setName(fresh, freeLocalName(*fresh.getFunction(), *name));
    return transaction.snapshot().idOf(&fresh);
}

} // namespace irloom
