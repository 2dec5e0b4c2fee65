#include "model/edits/surgery/Edges.h"

#include "model/edits/surgery/Building.h"
#include "model/edits/surgery/Phis.h"
#include "model/edits/surgery/Uses.h"

namespace irloom {

namespace {

/// An invoke that cannot throw is a call and a br.
void demoteToCall(Transaction& transaction, llvm::InvokeInst& invoke) {
    Recipe recipe = recipeOf(invoke);
    recipe.form.opcode = Opcode::Call;
    recipe.blocks.clear();
    const std::string name = invoke.getName().str();
    transaction.setName(invoke, "");
    replaceUses(transaction, invoke, insertAbove(transaction, recipe, invoke, name));
    rebuild(transaction, invoke, branchTo(*recipe.host, invoke.getNormalDest()));
}

void dropSuccessor(Recipe& recipe, unsigned successor) {
    if (recipe.form.opcode == Opcode::Switch && successor == 0) {
        // A switch must have a default, so its last case becomes that.
        successor = recipe.blocks.size() - 1;
        recipe.blocks.front() = recipe.blocks.back();
    }
    recipe.blocks.erase(recipe.blocks.begin() + successor);
    if (recipe.form.opcode == Opcode::Switch)
        recipe.operands.erase(recipe.operands.begin() + successor);
    if (recipe.form.opcode == Opcode::Br)
        recipe.operands.clear();
    recipe.form.hasUnwindBlock &= successor != 0;
}

} // namespace

bool isOptionalEdge(const llvm::Instruction& terminator, unsigned successor) {
    if (const auto* dispatch = llvm::dyn_cast<llvm::CatchSwitchInst>(&terminator))
        return dispatch->getNumHandlers() > 1 || (dispatch->hasUnwindDest() && successor == 0);
    return llvm::isa<llvm::InvokeInst>(terminator) ? successor == 1 : !llvm::isa<llvm::CallBrInst>(terminator);
}

void removeEdge(Transaction& transaction, llvm::BasicBlock& from, unsigned successor) {
    llvm::Instruction& terminator = from.back();
    Recipe recipe = recipeOf(terminator);
    if (!isOptionalEdge(terminator, successor))
        recipe.blocks[successor] = nullptr;
    else if (auto* invoke = llvm::dyn_cast<llvm::InvokeInst>(&terminator))
        return demoteToCall(transaction, *invoke);
    else if (recipe.blocks.size() == 1 && recipe.form.opcode != Opcode::CleanupRet)
        return reopen(transaction, from);
    else
        dropSuccessor(recipe, successor);
    rebuild(transaction, terminator, recipe);
}

void routeThrough(Transaction& transaction, llvm::BasicBlock& from, unsigned successor, llvm::BasicBlock& via) {
    llvm::BasicBlock& target = *from.back().getSuccessor(successor);
    reopen(transaction, via);
    // With their entries handed over first, the phis already agree with the two edges that change.
    changePhis(transaction, target, [&](Recipe& phi) {
        removeEntries(phi, [&](const llvm::BasicBlock* each) { return each == &via; });
        if (const auto entry = llvm::find(phi.blocks, &from); entry != phi.blocks.end())
            *entry = &via;
    });
    rebuild(transaction, via.back(), branchTo(*via.getParent(), &target));
    Recipe recipe = recipeOf(from.back());
    recipe.blocks[successor] = &via;
    rebuild(transaction, from.back(), recipe);
}

void renameSource(Transaction& transaction, const llvm::BasicBlock& former, llvm::BasicBlock& source) {
    for (llvm::BasicBlock* target : blocksOf(source.back()))
        changePhis(transaction, *target, [&](Recipe& phi) { std::ranges::replace(phi.blocks, &former, &source); });
}

} // namespace irloom
