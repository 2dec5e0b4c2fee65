#include "model/edits/calls/ExtractBlocks.h"

#include "model/core/Marks.h"
#include "model/core/Names.h"
#include "model/edits/calls/Draft.h"
#include "model/edits/surgery/Lookup.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Transforms/Utils/CodeExtractor.h>

namespace irloom {

namespace {

using Region = llvm::SetVector<llvm::BasicBlock*>;

/// The block by which the region is entered, and then the others in the function's order.
llvm::Expected<Region> regionOf(const Snapshot& snapshot, const std::vector<BlockId>& blocks) {
    Region chosen;
    for (const BlockId block : blocks)
        chosen.insert(snapshot.find(block));
    llvm::Function& host = *chosen.front()->getParent();
    const llvm::DominatorTree tree(host);
    Region region;
    for (llvm::BasicBlock* block : chosen) {
        if (!tree.isReachableFromEntry(block))
            return refuse("Nothing leads to {0}, so there is no place to call it from.", nameOf(*block));
        if (block->isEntryBlock() ||
            !llvm::all_of(llvm::predecessors(block), [&](auto* from) { return chosen.contains(from); }))
            region.insert(block);
    }
    if (region.size() > 1)
        return refuse("A function has one entry, but these blocks are entered both at {0} and at {1}.",
                      nameOf(*region[0]), nameOf(*region[1]));
    if (region.front()->isEHPad())
        return refuse("An exception lands on {0}, so a call cannot take its place.", nameOf(*region.front()));
    for (llvm::BasicBlock& block : host)
        if (chosen.contains(&block))
            region.insert(&block);
    return region;
}

llvm::Error checkCanLeave(const llvm::Instruction& instruction, const Region& region) {
    if (isOpenEnd(instruction) || hasHoles(instruction))
        return refuse("First finish {0}.", nameOf(*instruction.getParent()));
    if (llvm::isa<llvm::AllocaInst>(instruction))
        return refuse("The memory of {0} would be gone when the new function returns. Split the block below it.",
                      nameOf(instruction));
    const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    if (call && (dependsOnFrame(*call) || call->isMustTailCall()))
        return refuse("The call of {0} would mean something else in another function.",
                      nameOf(*call->getCalledOperand()));
    if (const auto* invoke = llvm::dyn_cast<llvm::InvokeInst>(&instruction);
        invoke && !region.contains(invoke->getUnwindDest()))
        return refuse("{0} unwinds to {1}. Choose that block too.", nameOf(*invoke->getParent()),
                      nameOf(*invoke->getUnwindDest()));
    return llvm::Error::success();
}

/// LLVM names it after its host.
void nameExtracted(llvm::Function& function, const std::string& name) {
    function.setName(name);
    if (llvm::DISubprogram* subprogram = function.getSubprogram()) {
        llvm::MDString* text = llvm::MDString::get(function.getContext(), name);
        for (const auto [index, operand] : llvm::enumerate(subprogram->operands()))
            if (llvm::isa_and_present<llvm::MDString>(operand.get()))
                subprogram->replaceOperandWith(index, text);
    }
}

} // namespace

llvm::Error ExtractBlocks::check(const Snapshot& snapshot) const {
    if (blocks.empty())
        return refuse("Choose the blocks to extract.");
    for (const BlockId block : blocks) {
        IRLOOM_TRY(lookUp(snapshot, block));
        if (snapshot.functionOf(block) != snapshot.functionOf(blocks.front()))
            return refuse("The blocks must be of one function.");
    }
    if (name.empty())
        return refuse("The new function needs a name.");
    return checkGlobalName(snapshot.module(), name, nullptr);
}

llvm::Expected<ValueId> ExtractBlocks::perform(Transaction& transaction) const {
    const Snapshot& snapshot = transaction.snapshot();
    llvm::Function& host = *snapshot.find(blocks.front())->getParent();
    IRLOOM_TRY(Draft::checkCanCopy(host));
    if (host.isPresplitCoroutine())
        return refuse("{0} is a coroutine, so its code must stay in its frame.", nameOf(host));
    auto region = regionOf(snapshot, blocks);
    IRLOOM_TRY(region);
    for (const llvm::BasicBlock* block : *region)
        for (const llvm::Instruction& instruction : *block)
            IRLOOM_TRY(checkCanLeave(instruction, *region));

    Draft draft(host);
    const auto copies = llvm::map_to_vector(*region, [&](llvm::BasicBlock* block) { return &draft.copyOf(*block); });
    llvm::Function* extracted =
        llvm::CodeExtractor(copies).extractCodeRegion(llvm::CodeExtractorAnalysisCache(draft.function()));
    if (!extracted)
        return refuse("These blocks share exception handling or stack state with the rest of {0}, and cannot leave it.",
                      nameOf(host));
    nameExtracted(*extracted, name);
    const auto* call = llvm::cast<llvm::Instruction>(extracted->user_back());
    IRLOOM_TRY(draft.adopt(transaction));
    return snapshot.idOf(call);
}

} // namespace irloom
