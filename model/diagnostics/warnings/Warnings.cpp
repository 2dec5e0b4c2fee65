#include "model/diagnostics/warnings/Warnings.h"

#include "model/core/Marks.h"
#include "model/diagnostics/rules/Repairs.h"
#include "model/diagnostics/warnings/Address.h"
#include "model/edits/FunctionEdits.h"
#include "model/edits/ValueEdits.h"

#include <llvm/IR/CFG.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

namespace irloom {

namespace {

bool restoresStack(const llvm::Instruction& instruction) {
    const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
    return call && call->getIntrinsicID() == llvm::Intrinsic::stackrestore;
}

/// A count of bytes is what C's `alloca()` becomes, whose caller wants new memory each time.
bool isVariable(const llvm::AllocaInst& slot) {
    return !slot.isArrayAllocation() || !slot.getAllocatedType()->isIntegerTy(8);
}

void checkSlotsInLoops(Inspection& inspection, llvm::ArrayRef<const llvm::AllocaInst*> slots) {
    if (slots.empty() || llvm::any_of(llvm::instructions(inspection.function()), restoresStack))
        return;
    for (const llvm::AllocaInst* slot : slots) {
        if (!isVariable(*slot) || !inspection.isInLoop(*slot->getParent()))
            continue;
        Diagnostic& problem = inspection.warning(
            Code::AllocaInLoop, *slot,
            sentence("{0} takes more stack each time round the loop, and none is given back until {1} returns.",
                     inspection.name(*slot), nameOf(inspection.function())));
        if (isFixedSlot(*slot))
            offerMoveToEntry(inspection, problem, *slot, false);
    }
}

void becomeMalloc(Recipe& recipe) {
    llvm::Function* allocator = recipe.host->getParent()->getFunction("malloc");
    llvm::Type* type = recipe.form.type;
    // An aggregate's size is left for the target to work out.
    llvm::Constant* size = type->isAggregateType()
                               ? llvm::ConstantExpr::getSizeOf(type)
                               : llvm::ConstantInt::get(llvm::Type::getInt64Ty(recipe.context()),
                                                        recipe.host->getDataLayout().getTypeAllocSize(type));
    recipe.form = {.opcode = Opcode::Call, .type = allocator->getFunctionType()};
    recipe.operands = {allocator, size};
}

void offerHeap(Inspection& inspection, Diagnostic& problem, const llvm::AllocaInst& slot) {
    if (slot.isArrayAllocation() || slot.getAllocatedType()->isScalableTy() ||
        llvm::any_of(slot.users(), llvm::IsaPred<llvm::LifetimeIntrinsic>))
        return;
    llvm::Type* size = llvm::Type::getInt64Ty(slot.getContext());
    Sequence steps{"Allocate with malloc"};
    if (const llvm::GlobalValue* known = slot.getModule()->getNamedValue("malloc"); !known)
        steps.edits.emplace_back(AddFunction{{"malloc", slot.getType(), {{size}}}, true});
    else if (!llvm::isa<llvm::Function>(known) ||
             known->getValueType() != llvm::FunctionType::get(slot.getType(), size, false))
        return;
    steps.edits.emplace_back(AlterInstruction{steps.name, inspection.id(slot), becomeMalloc});
    offer(problem, steps.name, steps);
}

void checkReturn(Inspection& inspection, const llvm::ReturnInst& exit) {
    const llvm::Value* result = exit.getReturnValue();
    const auto* slot =
        result ? llvm::dyn_cast<llvm::AllocaInst>(addressOf(*result, exit.getDataLayout()).object) : nullptr;
    if (!slot)
        return;
    Diagnostic& problem = inspection.warning(
        Code::AllocaReturned, exit,
        sentence("{0} lives on the stack of {1} and is gone once that returns, so the caller cannot use this pointer.",
                 inspection.name(*slot), nameOf(inspection.function())));
    problem.operand = 0;
    inspection.relate(problem, *slot, inspection.name(*slot) + " is allocated here");
    if (!inspection.isCrowded())
        offerHeap(inspection, problem, *slot);
}

/// The parser starts a block with no name after each terminator. A compiler that names no block leaves such blocks too.
bool isAccidental(const llvm::BasicBlock& block) {
    if (block.hasName() || !block.use_empty() || block.isEntryBlock() || isOpen(block))
        return false;
    return block.getPrevNode()->hasName() || !block.getModule()->getNamedMetadata("llvm.ident");
}

void reportCodeAfterTerminator(Inspection& inspection, const llvm::BasicBlock& block) {
    const llvm::BasicBlock& above = *block.getPrevNode();
    Diagnostic& problem = inspection.warning(
        Code::CodeAfterTerminator, block.front(),
        sentence("This never runs: the {0} above it ends {1}, so it starts a new block, {2}, that nothing branches to.",
                 above.back().getOpcodeName(), inspection.name(above), inspection.name(block)));
    inspection.relate(problem, above.back(), inspection.name(above) + " ends here");
    // Of other pairs of terminators, either may be the one that was meant.
    const bool isJumpAfterReturn = llvm::isa<llvm::ReturnInst, llvm::UnreachableInst>(above.back()) &&
                                   block.front().isTerminator() && block.getSingleSuccessor();
    offer(problem, "Delete the dead code", Delete{{inspection.id(block)}}, isJumpAfterReturn);
}

void checkInstruction(Inspection& inspection, const llvm::Instruction& instruction) {
    checkAccesses(inspection, instruction);
    if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction))
        checkLibraryVariable(inspection, *load);
    if (const auto* exit = llvm::dyn_cast<llvm::ReturnInst>(&instruction))
        checkReturn(inspection, *exit);
    const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    const auto* callee = call ? llvm::dyn_cast<llvm::Function>(call->getCalledOperand()) : nullptr;
    if (callee && !callee->isIntrinsic()) {
        checkCall(inspection, *call, *callee);
        checkLibraryCall(inspection, *call, *callee);
        checkMathCall(inspection, *call, *callee);
    }
}

} // namespace

void addWarnings(Inspection& inspection) {
    std::vector<const llvm::AllocaInst*> lateSlots;
    for (const llvm::BasicBlock& block : inspection.function()) {
        if (isAccidental(block))
            reportCodeAfterTerminator(inspection, block);
        for (const llvm::Instruction& instruction : block) {
            checkInstruction(inspection, instruction);
            if (const auto* slot = llvm::dyn_cast<llvm::AllocaInst>(&instruction); slot && !block.isEntryBlock())
                lateSlots.push_back(slot);
        }
    }
    checkSlotsInLoops(inspection, lateSlots);
}

} // namespace irloom
