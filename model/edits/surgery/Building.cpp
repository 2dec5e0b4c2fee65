#include "model/edits/surgery/Building.h"

#include "model/core/Marks.h"
#include "model/core/Names.h"
#include "model/core/Refusal.h"
#include "model/edits/surgery/Phis.h"
#include "model/edits/surgery/Uses.h"

#include <llvm/IR/DebugInfoMetadata.h>

namespace irloom {

namespace {

void giveName(Transaction& transaction, llvm::Instruction& instruction, const std::optional<std::string>& wish) {
    if (instruction.getType()->isVoidTy())
        return;
    const OpcodeInfo& info = infoOf(instruction);
    const std::string name = wish.value_or(std::string(info.resultName.empty() ? info.name() : info.resultName));
    transaction.setName(instruction, freeLocalName(*instruction.getFunction(), name));
}

/// In a function with debug info, the verifier wants a location on each call.
void locateCall(llvm::Instruction& fresh, const llvm::Instruction& neighbour) {
    llvm::DISubprogram* scope = neighbour.getFunction()->getSubprogram();
    if (!scope || !llvm::isa<llvm::CallBase>(fresh) || fresh.getDebugLoc())
        return;
    fresh.setDebugLoc(neighbour.getDebugLoc() ? neighbour.getDebugLoc()
                                              : llvm::DebugLoc(llvm::DILocation::get(fresh.getContext(), 0, 0, scope)));
}

/// Most kinds of metadata hold only for one opcode and type, and branch weights for one number of successors.
void inheritMetadata(llvm::Instruction& fresh, const llvm::Instruction& old) {
    fresh.setDebugLoc(old.getDebugLoc());
    if (fresh.getOpcode() != old.getOpcode() || fresh.getType() != old.getType())
        return;
    llvm::SmallVector<std::pair<unsigned, llvm::MDNode*>> own;
    fresh.getAllMetadata(own);
    fresh.copyMetadata(old);
    fresh.setMetadata(holeMark, nullptr);
    fresh.setMetadata(openMark, nullptr);
    if (fresh.getNumOperands() != old.getNumOperands())
        fresh.setMetadata(llvm::LLVMContext::MD_prof, nullptr);
    for (const auto& [kind, node] : own)
        fresh.setMetadata(kind, node);
}

Recipe openEnd(llvm::Function& host) {
    return {.host = &host, .form = {.opcode = Opcode::Unreachable}};
}

} // namespace

llvm::Instruction& insertAbove(Transaction& transaction, const Recipe& recipe, llvm::Instruction& before,
                               const std::optional<std::string>& name) {
    return insertAbove(transaction, *buildRecipe(recipe, *before.getParent()), before, name);
}

llvm::Instruction& insertAbove(Transaction& transaction, llvm::Instruction& fresh, llvm::Instruction& before,
                               const std::optional<std::string>& name) {
    locateCall(fresh, before);
    transaction.add(fresh, *before.getParent(), &before);
    giveName(transaction, fresh, name);
    return fresh;
}

llvm::Instruction& rebuild(Transaction& transaction, llvm::Instruction& old, Recipe recipe) {
    for (llvm::BasicBlock*& successor : recipe.blocks)
        successor = successor ? successor : &addOpenBlock(transaction, *recipe.host);
    const auto name = old.getType()->isVoidTy() ? std::nullopt : std::optional(old.getName().str());
    return substitute(transaction, old, *buildRecipe(recipe, *old.getParent()), name);
}

llvm::Instruction& substitute(Transaction& transaction, llvm::Instruction& old, llvm::Instruction& fresh,
                              const std::optional<std::string>& name) {
    llvm::BasicBlock& block = *old.getParent();
    const std::vector<llvm::BasicBlock*> formerBlocks = blocksOf(old);
    inheritMetadata(fresh, old);
    locateCall(fresh, old);
    transaction.add(fresh, block, &old);
    if (!llvm::isa<llvm::PHINode>(fresh))
        transaction.moveRecords(old, fresh);
    transaction.remove(old);
    transaction.exchangeIds(old, fresh);
    giveName(transaction, fresh, name);
    if (fresh.getType() == old.getType())
        replaceUses(transaction, old, fresh);
    else
        leaveHoles(transaction, old);
    if (fresh.isTerminator())
        followEdges(transaction, block, formerBlocks);
    return fresh;
}

llvm::Error checkRebuild(const llvm::Instruction& old, const Recipe& recipe) {
    auto type = checkRecipe(recipe);
    IRLOOM_TRY(type);
    if (old.isTerminator() != infoOf(recipe.form.opcode).isTerminator())
        return refuse("A block has one terminator, at its end: {0} cannot take the place of {1}.",
                      infoOf(recipe.form.opcode).name(), old.getOpcodeName());
    const bool keepsUses =
        *type == old.getType() && (!(*type)->isTokenTy() || infoOf(old).opcode == recipe.form.opcode);
    return keepsUses ? llvm::Error::success() : checkCanLeaveHoles(old, [](const llvm::Value&) { return false; });
}

llvm::BasicBlock& addOpenBlock(Transaction& transaction, llvm::Function& function, llvm::StringRef name,
                               llvm::BasicBlock* before) {
    llvm::BasicBlock& block = *llvm::BasicBlock::Create(function.getContext(), freeLocalName(function, name));
    transaction.add(block, function, before);
    llvm::Instruction& end = *buildRecipe(openEnd(function), block);
    end.setMetadata(openMark, markNode(function.getContext()));
    transaction.add(end, block, nullptr);
    return block;
}

void reopen(Transaction& transaction, llvm::BasicBlock& block) {
    if (!isOpen(block))
        transaction.setMetadata(rebuild(transaction, block.back(), openEnd(*block.getParent())), openMark,
                                markNode(block.getContext()));
}

void followReturnType(Transaction& transaction, llvm::Function& function) {
    for (llvm::BasicBlock& block : function) {
        if (!llvm::isa<llvm::ReturnInst>(block.back()) ||
            !llvm::errorToBool(checkRecipe(recipeOf(block.back())).takeError()))
            continue;
        Recipe recipe{&function, {.opcode = Opcode::Ret}};
        infoOf(Opcode::Ret).start(recipe);
        const llvm::Value* returned = llvm::cast<llvm::ReturnInst>(block.back()).getReturnValue();
        if (llvm::Constant* number = returned ? convertedLiteral(returned, function.getReturnType()) : nullptr)
            recipe.operands = {number};
        rebuild(transaction, block.back(), recipe);
    }
}

Recipe branchTo(llvm::Function& host, llvm::BasicBlock* target) {
    return {.host = &host, .form = {.opcode = Opcode::Br}, .blocks = {target}};
}

} // namespace irloom
