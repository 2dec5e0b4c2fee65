#include "model/edits/PoisonEdits.h"

#include "model/core/Names.h"
#include "model/core/Refusal.h"
#include "model/edits/InstructionEdits.h"
#include "model/edits/surgery/Building.h"
#include "model/edits/surgery/Lookup.h"
#include "model/edits/surgery/Plans.h"
#include "model/journal/Transaction.h"

#include <llvm/IR/Instructions.h>

namespace irloom {

namespace {

llvm::Expected<RebuildPlan> planWithoutPoisonFlags(const Snapshot& snapshot, InstructionId instruction) {
    return planRebuild(snapshot, instruction, [](Recipe& recipe) -> llvm::Error {
        using enum Flag;
        const Flags poisonous = NoUnsignedWrap | NoSignedWrap | Exact | Disjoint | NonNegative | SameSign | InBounds |
                                NoUnsignedSignedWrap | NoNaNs | NoInfinities;
        if (!recipe.form.flags.testAnyFlags(poisonous))
            return refuse("It has no flag that makes poison.");
        recipe.form.flags &= ~poisonous;
        return llvm::Error::success();
    });
}

/// The freeze goes above it.
llvm::Instruction& placeOfUse(const llvm::Use& use) {
    auto* user = llvm::cast<llvm::Instruction>(use.getUser());
    const auto* phi = llvm::dyn_cast<llvm::PHINode>(user);
    return phi ? phi->getIncomingBlock(use)->back() : *user;
}

/// Where the use stands among a recipe's operands.
unsigned printedIndexOf(const llvm::Use& use) {
    const auto* call = llvm::dyn_cast<llvm::CallBase>(use.getUser());
    if (!call)
        return use.getOperandNo();
    return call->isCallee(&use) ? 0 : use.getOperandNo() + 1;
}

} // namespace

llvm::Error DropPoisonFlags::check(const Snapshot& snapshot) const {
    return planWithoutPoisonFlags(snapshot, instruction).takeError();
}

llvm::Expected<ValueId> DropPoisonFlags::perform(Transaction& transaction) const {
    return carryOut(transaction, planWithoutPoisonFlags(transaction.snapshot(), instruction));
}

llvm::Error FreezeOperand::check(const Snapshot& snapshot) const {
    auto user = lookUp(snapshot, instruction);
    IRLOOM_TRY(user);
    if (operand >= user->getNumOperands())
        return refuse("It has no such operand.");
    const llvm::Use& use = user->getOperandUse(operand);
    const std::vector<llvm::Value*> printed = operandsOf(*user);
    if (!use->getType()->isSized() || printedIndexOf(use) >= printed.size() ||
        printed[printedIndexOf(use)] != use.get() || &placeOfUse(use) == use.get())
        return refuse("That operand cannot be frozen there.");
    return llvm::Error::success();
}

llvm::Expected<ValueId> FreezeOperand::perform(Transaction& transaction) const {
    llvm::Instruction& user = *transaction.snapshot().find(instruction);
    const llvm::Use& use = user.getOperandUse(operand);
    const Recipe recipe{.host = user.getFunction(), .form = {.opcode = Opcode::Freeze}, .operands = {use.get()}};
    const std::string name = use->hasName() ? use->getName().str() + ".frozen" : "frozen";
    const ValueId frozen = transaction.snapshot().idOf(
        &insertAbove(transaction, recipe, placeOfUse(use), freeLocalName(*recipe.host, name)));
    IRLOOM_TRY(Edit(SetOperand{{instruction, printedIndexOf(use)}, frozen}).apply(transaction));
    return frozen;
}

} // namespace irloom
