#include "model/edits/EntryEdits.h"

#include "model/edits/surgery/Plans.h"

#include <llvm/IR/CFG.h>

namespace irloom {

namespace {

/// In function order, which that of a block's predecessors is not.
llvm::BasicBlock* firstWithoutEntry(const Recipe& phi, const llvm::BasicBlock* block) {
    for (llvm::BasicBlock& from : *phi.host) {
        if (llvm::count(llvm::successors(&from), block) > llvm::count(phi.blocks, &from))
            return &from;
    }
    return nullptr;
}

llvm::Expected<RebuildPlan> plan(const Snapshot& snapshot, const AddPhiEntry& edit) {
    return planRebuild(snapshot, edit.phi, [&](Recipe& recipe) -> llvm::Error {
        if (recipe.form.opcode != Opcode::PHI)
            return refuse("Only a phi has entries.");
        llvm::BasicBlock* from = firstWithoutEntry(recipe, snapshot.find(edit.phi)->getParent());
        if (!from)
            return refuse("Every edge into this block already has its entry.");
        recipe.operands.push_back(recipe.hole(recipe.form.type));
        recipe.blocks.push_back(from);
        return llvm::Error::success();
    });
}

llvm::Expected<RebuildPlan> plan(const Snapshot& snapshot, const SetPhiBlock& edit) {
    return planRebuild(snapshot, edit.entry.instruction, [&](Recipe& recipe) -> llvm::Error {
        if (recipe.form.opcode != Opcode::PHI || edit.entry.index >= recipe.blocks.size() || !edit.block)
            return refuse("There is no such phi entry or block.");
        return resolve(snapshot, edit.block, *recipe.host).moveInto(recipe.blocks[edit.entry.index]);
    });
}

llvm::Expected<RebuildPlan> plan(const Snapshot& snapshot, const AddFilter& edit) {
    return planRebuild(snapshot, edit.pad, [](Recipe& recipe) -> llvm::Error {
        if (recipe.form.opcode != Opcode::LandingPad)
            return refuse("Only a landingpad has filters.");
        llvm::Type* list = llvm::ArrayType::get(llvm::PointerType::getUnqual(recipe.context()), 0);
        recipe.operands.push_back(llvm::Constant::getNullValue(list));
        return llvm::Error::success();
    });
}

} // namespace

llvm::Error AddPhiEntry::check(const Snapshot& snapshot) const {
    return plan(snapshot, *this).takeError();
}

llvm::Expected<ValueId> AddPhiEntry::perform(Transaction& transaction) const {
    return carryOut(transaction, plan(transaction.snapshot(), *this));
}

llvm::Error SetPhiBlock::check(const Snapshot& snapshot) const {
    return plan(snapshot, *this).takeError();
}

llvm::Expected<ValueId> SetPhiBlock::perform(Transaction& transaction) const {
    return carryOut(transaction, plan(transaction.snapshot(), *this));
}

llvm::Error AddFilter::check(const Snapshot& snapshot) const {
    return plan(snapshot, *this).takeError();
}

llvm::Expected<ValueId> AddFilter::perform(Transaction& transaction) const {
    return carryOut(transaction, plan(transaction.snapshot(), *this));
}

} // namespace irloom
