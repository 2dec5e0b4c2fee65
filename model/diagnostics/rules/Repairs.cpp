#include "model/diagnostics/rules/Repairs.h"

#include "model/edits/InstructionEdits.h"
#include "model/edits/surgery/Building.h"
#include "model/edits/surgery/Lookup.h"
#include "model/edits/surgery/Plans.h"
#include "model/journal/Transaction.h"
#include "model/query/Availability.h"

#include <llvm/Analysis/ConstantFolding.h>

namespace irloom {

namespace {

constexpr std::size_t mostOfferedValues = 3;
constexpr int longestLookBack = 200;

using Cast = llvm::Instruction::CastOps;

llvm::Expected<RebuildPlan> plan(const Snapshot& snapshot, const AlterInstruction& edit) {
    return planRebuild(snapshot, edit.instruction, [&](Recipe& recipe) {
        edit.alter(recipe);
        return llvm::Error::success();
    });
}

llvm::Constant* folded(Cast cast, llvm::Value* value, llvm::Type* type, const llvm::DataLayout& layout) {
    return llvm::isa<llvm::ConstantInt, llvm::ConstantFP>(value)
               ? llvm::ConstantFoldCastOperand(cast, llvm::cast<llvm::Constant>(value), type, layout)
               : nullptr;
}

void passArgument(Recipe& call, unsigned argument, llvm::Value* value) {
    const auto* signature = llvm::cast<llvm::FunctionType>(call.form.type);
    std::vector<llvm::Type*> parameters = signature->params();
    if (argument < parameters.size())
        parameters[argument] = value->getType();
    call.form.type = llvm::FunctionType::get(signature->getReturnType(), parameters, signature->isVarArg());
    call.form.attributes = call.form.attributes.removeParamAttributes(call.context(), argument);
    call.operands[argument + 1] = value;
}

/// The signed cast and the unsigned one, or one where the sign makes no difference.
llvm::SmallVector<Cast, 2> castsBetween(const llvm::Value& value, llvm::Type* type) {
    const auto isNumber = [](const llvm::Type* each) { return each->isIntegerTy() || each->isFloatingPointTy(); };
    if (!isNumber(value.getType()) || !isNumber(type))
        return {};
    const Cast withSign = llvm::CastInst::getCastOpcode(&value, true, type, true);
    const Cast withoutSign = llvm::CastInst::getCastOpcode(&value, false, type, false);
    if (withSign == withoutSign)
        return {withSign};
    return {withSign, withoutSign};
}

/// The instruction that always runs last before this one, as far as dominance tells.
llvm::Instruction* dominatorOf(Inspection& inspection, llvm::Instruction& instruction) {
    if (llvm::Instruction* previous = instruction.getPrevNode())
        return previous;
    const llvm::DomTreeNode* node = inspection.tree().getNode(instruction.getParent());
    return node && node->getIDom() ? &node->getIDom()->getBlock()->back() : nullptr;
}

std::vector<const llvm::Value*> nearestValues(Inspection& inspection, llvm::Instruction& point,
                                              const llvm::Type* type) {
    std::vector<const llvm::Value*> values;
    llvm::Instruction* each = dominatorOf(inspection, point);
    for (int steps = 0; each && steps < longestLookBack; ++steps, each = dominatorOf(inspection, *each)) {
        if (each->getType() == type && !each->isTerminator())
            values.push_back(each);
    }
    for (const llvm::Argument& argument : inspection.function().args()) {
        if (argument.getType() == type)
            values.push_back(&argument);
    }
    values.resize(std::min(values.size(), mostOfferedValues));
    return values;
}

} // namespace

llvm::Error AlterInstruction::check(const Snapshot& snapshot) const {
    return plan(snapshot, *this).takeError();
}

llvm::Expected<ValueId> AlterInstruction::perform(Transaction& transaction) const {
    return carryOut(transaction, plan(transaction.snapshot(), *this));
}

llvm::Error AddEntryBlock::check(const Snapshot& snapshot) const {
    auto host = lookUp(snapshot, function);
    IRLOOM_TRY(host);
    return host->empty() ? refuse("{0} has no body.", nameOf(*host)) : llvm::Error::success();
}

llvm::Expected<ValueId> AddEntryBlock::perform(Transaction& transaction) const {
    llvm::Function& host = *transaction.snapshot().find(function);
    llvm::BasicBlock& former = host.getEntryBlock();
    llvm::BasicBlock& entry = addOpenBlock(transaction, host, "start", &former);
    llvm::Instruction& branch = rebuild(transaction, entry.back(), branchTo(host, &former));
    for (llvm::Instruction& instruction : llvm::make_early_inc_range(former)) {
        if (isFixedSlot(instruction))
            transaction.move(instruction, entry, &branch);
    }
    return transaction.snapshot().idOf(&entry);
}

llvm::Error ConvertArgument::check(const Snapshot& snapshot) const {
    const auto* site = llvm::dyn_cast_or_null<llvm::CallBase>(snapshot.find(call));
    if (!site || argument >= site->arg_size() ||
        !llvm::CastInst::castIsValid(cast, site->getArgOperand(argument), type))
        return refuse("There is no such argument to convert.");
    return checkRebuild(*site, recipeOf(*site));
}

llvm::Expected<ValueId> ConvertArgument::perform(Transaction& transaction) const {
    llvm::Instruction& site = *transaction.snapshot().find(call);
    Recipe recipe = recipeOf(site);
    llvm::Value* given = recipe.operands[argument + 1];
    llvm::Value* converted = folded(cast, given, type, site.getDataLayout());
    if (!converted)
        converted = &insertAbove(transaction, *llvm::CastInst::Create(cast, given, type), site, std::nullopt);
    passArgument(recipe, argument, converted);
    rebuild(transaction, site, recipe);
    return call;
}

bool isFixedSlot(const llvm::Value& value) {
    const auto* slot = llvm::dyn_cast<llvm::AllocaInst>(&value);
    return slot && llvm::isa<llvm::ConstantInt>(slot->getArraySize()) && !slot->isUsedWithInAlloca();
}

void offerMoveToEntry(Inspection& inspection, Diagnostic& problem, const llvm::Instruction& slot, bool isCertain) {
    const llvm::BasicBlock& entry = inspection.function().getEntryBlock();
    offer(problem, sentence("Move {0} to the top of {1}", inspection.name(slot), inspection.name(entry)),
          MoveInstruction{inspection.id(slot), {inspection.id(entry), inspection.id(entry.front())}}, isCertain);
}

void offerValues(Inspection& inspection, Diagnostic& problem, llvm::Instruction& user, unsigned operand) {
    if (inspection.isCrowded())
        return;
    const std::vector<llvm::Value*> operands = operandsOf(user);
    // Such a value is wrong wherever the instruction has it, while each hole and each phi entry stands alone.
    const bool mayRecur = llvm::isa<llvm::Instruction>(operands[operand]) && !llvm::isa<llvm::PHINode>(user);
    for (const llvm::Value* value :
         nearestValues(inspection, pointOfUse(user, operand), operands[operand]->getType())) {
        Sequence steps{"Set operand"};
        for (unsigned slot = 0; slot < operands.size(); ++slot) {
            if (slot == operand || (mayRecur && operands[slot] == operands[operand]))
                steps.edits.emplace_back(SetOperand{{inspection.id(user), slot}, inspection.id(*value)});
        }
        offer(problem, "Use " + inspection.name(*value), std::move(steps));
    }
}

void offerConversions(Inspection& inspection, Diagnostic& problem, const llvm::CallBase& call, unsigned argument,
                      llvm::Type* type) {
    llvm::Value* given = call.getArgOperand(argument);
    const llvm::Constant* previous = nullptr;
    for (const Cast cast : castsBetween(*given, type)) {
        const ConvertArgument edit{inspection.id(call), argument, cast, type};
        const llvm::Constant* constant = folded(cast, given, type, call.getDataLayout());
        if (!constant)
            offer(problem, sentence("Convert with {0}", llvm::Instruction::getOpcodeName(cast)), edit);
        else if (std::exchange(previous, constant) != constant && !llvm::isa<llvm::UndefValue>(constant))
            offer(problem, sentence("Pass {0} {1}", nameOf(*type), nameOf(*constant)), edit);
    }
}

} // namespace irloom
