#include "model/edits/flow/Dataflow.h"

#include "model/edits/InstructionEdits.h"
#include "model/edits/surgery/Building.h"
#include "model/edits/surgery/Lookup.h"
#include "model/edits/surgery/Uses.h"
#include "model/query/Availability.h"

#include <llvm/IR/InstIterator.h>

namespace irloom {

namespace {

llvm::Expected<llvm::Value&> lookUpLocal(const Snapshot& snapshot, ValueId id) {
    auto value = lookUp(snapshot, id);
    IRLOOM_TRY(value);
    if (!llvm::isa<llvm::Instruction, llvm::Argument>(*value) || !value->getType()->isSized())
        return refuse("Choose an argument, or an instruction with a result.");
    if (value->use_empty())
        return refuse("Nothing uses {0}.", nameOf(*value));
    return value;
}

/// In function order, which that of a use list is not.
std::vector<llvm::Use*> usesInOrder(llvm::Value& value) {
    std::vector<llvm::Use*> uses;
    for (llvm::Instruction& user : llvm::instructions(enclosingFunction(value))) {
        for (llvm::Use& use : user.operands()) {
            if (use == &value)
                uses.push_back(&use);
        }
    }
    return uses;
}

llvm::Instruction& pointOf(const llvm::Use& use) {
    return pointOfUse(*llvm::cast<llvm::Instruction>(use.getUser()), use.getOperandNo());
}

/// The first place where a new instruction can use the value.
llvm::Instruction& firstPointAfter(llvm::Value& value, llvm::Instruction& slot) {
    auto* definition = llvm::dyn_cast<llvm::Instruction>(&value);
    if (!definition)
        return *slot.getNextNode();
    llvm::Instruction* point = definition->getNextNode();
    while (!point->isTerminator() && (llvm::isa<llvm::PHINode>(point) || point->isEHPad()))
        point = point->getNextNode();
    return *point;
}

llvm::Expected<Recipe> castRecipe(const Snapshot& snapshot, const WireThroughCast& edit) {
    auto user = lookUp(snapshot, edit.slot.instruction);
    IRLOOM_TRY(user);
    Recipe target = recipeOf(*user);
    if (edit.slot.index >= target.operands.size() || !llvm::Instruction::isCast(static_cast<unsigned>(edit.cast)))
        return refuse("There is no such operand or cast.");
    Recipe cast{target.host, {.opcode = edit.cast, .type = target.typeOf(edit.slot.index)}};
    IRLOOM_TRY(resolve(snapshot, edit.value, cast, nullptr).moveInto(cast.operands.emplace_back()));
    if (cast.typeOf(0) == cast.form.type)
        return refuse("The types are already alike.");
    IRLOOM_TRY(checkRecipe(cast));
    // A stand-in that is no constant tells whether the slot takes a computed value at all.
    llvm::Argument standIn(cast.form.type);
    target.operands[edit.slot.index] = &standIn;
    IRLOOM_TRY(checkRecipe(target));
    return cast;
}

} // namespace

llvm::Error ReplaceUses::check(const Snapshot& snapshot) const {
    auto old = lookUpLocal(snapshot, value);
    IRLOOM_TRY(old);
    Recipe scratch{enclosingFunction(*old)};
    auto other = resolve(snapshot, replacement, scratch, old->getType());
    IRLOOM_TRY(other);
    if (*other == &*old)
        return refuse("Choose another value.");
    if ((*other)->getType() != old->getType())
        return refuse("{0} is {1}, but {2} is {3}.", nameOf(*old), nameOf(*old->getType()), nameOf(**other),
                      nameOf(*(*other)->getType()));
    return llvm::Error::success();
}

llvm::Expected<ValueId> ReplaceUses::perform(Transaction& transaction) const {
    llvm::Value& old = *transaction.snapshot().find(value);
    if (std::holds_alternative<Hole>(replacement)) {
        leaveHoles(transaction, old);
        return value;
    }
    Recipe scratch{enclosingFunction(old)};
    llvm::Value* other = llvm::cantFail(resolve(transaction.snapshot(), replacement, scratch, nullptr));
    for (llvm::Use* use : usesInOrder(old)) {
        if (use->getUser() != other)
            transaction.setOperand(*use, other);
    }
    return value;
}

llvm::Error MoveToStack::check(const Snapshot& snapshot) const {
    auto moved = lookUpLocal(snapshot, value);
    IRLOOM_TRY(moved);
    if (const auto* definition = llvm::dyn_cast<llvm::Instruction>(&*moved); definition && definition->isTerminator())
        return refuse("Nothing can follow {0} in its block, so it cannot be stored there.", nameOf(*moved));
    return llvm::Error::success();
}

llvm::Expected<ValueId> MoveToStack::perform(Transaction& transaction) const {
    llvm::Value& moved = *transaction.snapshot().find(value);
    llvm::Function* host = enclosingFunction(moved);
    const std::vector<llvm::Use*> uses = usesInOrder(moved);
    const std::string stem = moved.hasName() ? moved.getName().take_front(100).str() : "value";
    Recipe allocation{host, {.opcode = Opcode::Alloca}};
    infoOf(Opcode::Alloca).start(allocation);
    allocation.form.type = moved.getType();
    llvm::Instruction& slot = insertAbove(transaction, allocation, *host->front().getFirstNonPHIIt(), stem + ".slot");
    insertAbove(transaction, Recipe{host, {.opcode = Opcode::Store}, {&moved, &slot}}, firstPointAfter(moved, slot));
    llvm::DenseMap<llvm::Instruction*, llvm::Instruction*> loads;
    for (llvm::Use* use : uses) {
        llvm::Instruction*& load = loads[&pointOf(*use)];
        if (!load)
            load = &insertAbove(transaction, Recipe{host, {.opcode = Opcode::Load, .type = moved.getType()}, {&slot}},
                                pointOf(*use), stem + ".loaded");
        transaction.setOperand(*use, load);
    }
    return transaction.snapshot().idOf(&slot);
}

llvm::Error WireThroughCast::check(const Snapshot& snapshot) const {
    return castRecipe(snapshot, *this).takeError();
}

llvm::Expected<ValueId> WireThroughCast::perform(Transaction& transaction) const {
    const Snapshot& snapshot = transaction.snapshot();
    llvm::Instruction& point = pointOfUse(*snapshot.find(slot.instruction), slot.index);
    const llvm::Instruction& converted = insertAbove(transaction, llvm::cantFail(castRecipe(snapshot, *this)), point);
    return Edit(SetOperand{slot, ValueId(snapshot.idOf(&converted))}).apply(transaction);
}

std::vector<Opcode> castsFor(const Snapshot& snapshot, OperandSlot slot, ValueId value) {
    std::vector<Opcode> casts;
    for (const OpcodeInfo& info : catalogue()) {
        if (info.category == Category::Casts &&
            !llvm::errorToBool(WireThroughCast{slot, value, info.opcode}.check(snapshot)))
            casts.push_back(info.opcode);
    }
    return casts;
}

} // namespace irloom
