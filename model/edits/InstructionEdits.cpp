#include "model/edits/InstructionEdits.h"

#include "model/edits/surgery/Phis.h"
#include "model/edits/surgery/Plans.h"
#include "model/edits/surgery/Writes.h"

namespace irloom {

namespace {

llvm::Error requireOperand(const Recipe& recipe, OperandSlot slot) {
    return slot.index < recipe.operands.size() ? llvm::Error::success() : refuse("There is no such operand.");
}

/// Whether the recipe is sound, and the users of `old` could use its result.
llvm::Error checkKeepsUsers(const llvm::Instruction& old, const Recipe& recipe) {
    auto type = checkRecipe(recipe);
    IRLOOM_TRY(type);
    if (*type != old.getType() && !old.use_empty())
        return refuse("That would make {0} {1}, but it is in use as {2}.", nameOf(old), nameOf(**type),
                      nameOf(*old.getType()));
    return llvm::Error::success();
}

llvm::Error wire(const Snapshot& snapshot, const SetOperand& edit, Recipe& recipe) {
    IRLOOM_TRY(requireOperand(recipe, edit.slot));
    const unsigned index = edit.slot.index;
    const llvm::Instruction& old = *snapshot.find(edit.slot.instruction);
    const bool wasHole = recipe.isHole(index);
    llvm::Type* formerType = recipe.typeOf(index);
    llvm::Value* wired = nullptr;
    IRLOOM_TRY(resolve(snapshot, edit.operand, recipe, formerType).moveInto(wired));
    if (std::holds_alternative<ValueId>(edit.operand))
        IRLOOM_TRY(checkWrittenType(recipe, index, *wired));
    recipe.operands[index] = wired;
    const bool isChosenPoison =
        std::holds_alternative<Literal>(edit.operand) && llvm::isa<llvm::PoisonValue>(recipe.operands[index]);
    if (isChosenPoison && llvm::count_if(recipe.operands, llvm::IsaPred<llvm::PoisonValue>) == 1)
        recipe.marksHoles = false;

    const auto adapt = infoOf(old).adapt;
    const bool isCallee = llvm::isa<llvm::CallBase>(old) && index == 0;
    if (!adapt || !(wasHole || isCallee || recipe.typeOf(index) != formerType))
        return checkKeepsUsers(old, recipe);
    Recipe adapted = recipe;
    adapt(adapted, index);
    llvm::Error refusal = checkKeepsUsers(old, adapted);
    if (!refusal)
        recipe = std::move(adapted);
    else if (!isCallee && !llvm::errorToBool(checkKeepsUsers(old, recipe)))
        llvm::consumeError(std::move(refusal));
    else
        return refusal;
    return llvm::Error::success();
}

llvm::Error startFresh(const Snapshot& snapshot, const DropInstruction& edit, Recipe& recipe, llvm::BasicBlock& block) {
    const OpcodeInfo& info = infoOf(edit.item.opcode);
    info.start(recipe);
    if (edit.item.isConditional)
        info.grow(recipe);
    if (edit.item.isPhi())
        matchEntries(recipe, block);
    if (info.isTerminator())
        llvm::copy(llvm::ArrayRef(blocksOf(block.back())).take_front(recipe.blocks.size()), recipe.blocks.begin());
    if (edit.callee && edit.item.needsCallee()) {
        IRLOOM_TRY(resolve(snapshot, edit.callee, recipe, nullptr).moveInto(recipe.operands[0]));
        info.adapt(recipe, 0);
    }
    return llvm::Error::success();
}

llvm::Expected<InsertPlan> plan(const Snapshot& snapshot, const DropInstruction& edit) {
    return planInsert(
        snapshot, edit.position, {.opcode = edit.item.opcode},
        [&](Recipe& recipe, llvm::BasicBlock& block) { return startFresh(snapshot, edit, recipe, block); });
}

llvm::Expected<RebuildPlan> plan(const Snapshot& snapshot, const SetOperand& edit) {
    return planRebuild(snapshot, edit.slot.instruction, [&](Recipe& recipe) { return wire(snapshot, edit, recipe); });
}

llvm::Expected<RebuildPlan> plan(const Snapshot& snapshot, const AddOperand& edit) {
    return planRebuild(snapshot, edit.instruction, [](Recipe& recipe) -> llvm::Error {
        const OpcodeInfo& info = infoOf(recipe.form.opcode);
        if (!info.grow)
            return refuse("{0} takes no more operands.", info.name());
        info.grow(recipe);
        return llvm::Error::success();
    });
}

llvm::Expected<RebuildPlan> plan(const Snapshot& snapshot, const RemoveOperand& edit) {
    return planRebuild(snapshot, edit.slot.instruction, [&](Recipe& recipe) -> llvm::Error {
        IRLOOM_TRY(requireOperand(recipe, edit.slot));
        const Opcode opcode = recipe.form.opcode;
        const bool isList = opcode == Opcode::PHI || opcode == Opcode::LandingPad || opcode == Opcode::Br;
        if (edit.slot.index == 0 && !isList)
            return refuse("{0} cannot do without this operand.", infoOf(opcode).name());
        recipe.operands.erase(recipe.operands.begin() + edit.slot.index);
        if (opcode == Opcode::PHI || opcode == Opcode::Switch)
            recipe.blocks.erase(recipe.blocks.begin() + edit.slot.index);
        else if (opcode == Opcode::Br)
            recipe.blocks.pop_back();
        return llvm::Error::success();
    });
}

llvm::Error retype(Recipe& recipe, llvm::Type* type) {
    const OpcodeInfo& info = infoOf(recipe.form.opcode);
    const llvm::Type* former = principalType(recipe);
    if (!former)
        return refuse("{0} has no type to choose.", info.name());
    const bool isCall = former->isFunctionTy();
    if (type->isTokenTy() || type->isLabelTy() || type->isMetadataTy() || (!isCall && !type->isFirstClassType()))
        return refuse("{0} cannot be of type {1}.", info.name(), nameOf(*type));
    Recipe gentle = recipe;
    info.setType(gentle, type);
    if (isCall || (principalType(gentle) == type && !llvm::errorToBool(checkRecipe(gentle).takeError()))) {
        recipe = std::move(gentle);
        return llvm::Error::success();
    }
    // The values that are wired in cannot follow, so they give way to holes. So do numbers that do not fit.
    for (llvm::Value*& operand : recipe.operands) {
        if (operand->getType() == former && !convertedLiteral(operand, type) &&
            !(recipe.form.opcode == Opcode::Switch && llvm::isa<llvm::ConstantInt>(operand)))
            operand = recipe.hole(operand->getType());
    }
    info.setType(recipe, type);
    return llvm::Error::success();
}

llvm::Expected<RebuildPlan> plan(const Snapshot& snapshot, const SetType& edit) {
    return planRebuild(snapshot, edit.instruction, [&](Recipe& recipe) { return retype(recipe, edit.type); });
}

} // namespace

llvm::Error MoveInstruction::check(const Snapshot& snapshot) const {
    auto moved = lookUp(snapshot, instruction);
    IRLOOM_TRY(moved);
    if (moved->isTerminator())
        return refuse("A terminator stays at the end of its block.");
    IRLOOM_TRY(resolve(snapshot, position.block, *moved->getFunction()));
    return landingPoint(snapshot, position, llvm::isa<llvm::PHINode>(*moved)).takeError();
}

llvm::Expected<ValueId> MoveInstruction::perform(Transaction& transaction) const {
    llvm::Instruction& moved = *transaction.snapshot().find(instruction);
    const bool isPhi = llvm::isa<llvm::PHINode>(moved);
    llvm::Instruction& before = llvm::cantFail(landingPoint(transaction.snapshot(), position, isPhi));
    if (&before == &moved || &before == moved.getNextNode())
        return instruction;
    const bool changesBlock = moved.getParent() != before.getParent();
    transaction.move(moved, *before.getParent(), &before);
    if (isPhi && changesBlock) {
        Recipe recipe = recipeOf(moved);
        matchEntries(recipe, *moved.getParent());
        rebuild(transaction, moved, recipe);
    }
    return instruction;
}

llvm::Error DropInstruction::check(const Snapshot& snapshot) const {
    return plan(snapshot, *this).takeError();
}

llvm::Expected<ValueId> DropInstruction::perform(Transaction& transaction) const {
    return carryOut(transaction, plan(transaction.snapshot(), *this));
}

llvm::Error SetOperand::check(const Snapshot& snapshot) const {
    return plan(snapshot, *this).takeError();
}

llvm::Expected<ValueId> SetOperand::perform(Transaction& transaction) const {
    return carryOut(transaction, plan(transaction.snapshot(), *this));
}

llvm::Error AddOperand::check(const Snapshot& snapshot) const {
    return plan(snapshot, *this).takeError();
}

llvm::Expected<ValueId> AddOperand::perform(Transaction& transaction) const {
    return carryOut(transaction, plan(transaction.snapshot(), *this));
}

llvm::Error RemoveOperand::check(const Snapshot& snapshot) const {
    return plan(snapshot, *this).takeError();
}

llvm::Expected<ValueId> RemoveOperand::perform(Transaction& transaction) const {
    return carryOut(transaction, plan(transaction.snapshot(), *this));
}

llvm::Error SetType::check(const Snapshot& snapshot) const {
    return plan(snapshot, *this).takeError();
}

llvm::Expected<ValueId> SetType::perform(Transaction& transaction) const {
    return carryOut(transaction, plan(transaction.snapshot(), *this));
}

} // namespace irloom
