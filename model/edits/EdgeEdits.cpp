#include "model/edits/EdgeEdits.h"

#include "model/core/Marks.h"
#include "model/edits/surgery/Building.h"
#include "model/edits/surgery/Edges.h"
#include "model/edits/surgery/Lookup.h"

namespace irloom {

namespace {

llvm::Expected<llvm::Instruction&> terminatorOf(const Snapshot& snapshot, EdgeId edge, bool mayBeOpen = false) {
    auto from = lookUp(snapshot, edge.from);
    IRLOOM_TRY(from);
    const unsigned ports = mayBeOpen && isOpen(*from) ? 1 : from->back().getNumSuccessors();
    if (edge.successor >= ports)
        return refuse("{0} has no such edge.", nameOf(*from));
    return from->back();
}

} // namespace

llvm::Error SetSuccessor::check(const Snapshot& snapshot) const {
    auto terminator = terminatorOf(snapshot, edge, true);
    IRLOOM_TRY(terminator);
    return resolve(snapshot, target, *terminator->getFunction()).takeError();
}

llvm::Expected<ValueId> SetSuccessor::perform(Transaction& transaction) const {
    const Snapshot& snapshot = transaction.snapshot();
    llvm::Instruction& terminator = snapshot.find(edge.from)->back();
    llvm::Function& host = *terminator.getFunction();
    llvm::BasicBlock* block = target ? snapshot.find(target) : &addOpenBlock(transaction, host);
    if (!target && place)
        transaction.setPlace(snapshot.idOf(block), place);
    Recipe recipe = isOpenEnd(terminator) ? branchTo(host, nullptr) : recipeOf(terminator);
    if (std::exchange(recipe.blocks[edge.successor], block) != block)
        rebuild(transaction, terminator, recipe);
    return snapshot.idOf(block);
}

llvm::Error DeleteEdge::check(const Snapshot& snapshot) const {
    auto terminator = terminatorOf(snapshot, edge);
    IRLOOM_TRY(terminator);
    if (!isOptionalEdge(*terminator, edge.successor))
        return refuse("This {0} cannot do without that edge. Drag its end to another block instead.",
                      terminator->getOpcodeName());
    return llvm::Error::success();
}

llvm::Expected<ValueId> DeleteEdge::perform(Transaction& transaction) const {
    removeEdge(transaction, *transaction.snapshot().find(edge.from), edge.successor);
    return edge.from;
}

llvm::Error SpliceBlock::check(const Snapshot& snapshot) const {
    auto terminator = terminatorOf(snapshot, edge);
    IRLOOM_TRY(terminator);
    IRLOOM_TRY(lookUp(snapshot, block));
    IRLOOM_TRY(resolve(snapshot, block, *terminator->getFunction()));
    const llvm::BasicBlock& via = *snapshot.find(block);
    if (block == edge.from || &via == terminator->getSuccessor(edge.successor))
        return refuse("{0} is already an end of this edge.", nameOf(via));
    if (via.isEntryBlock())
        return refuse("No edge may lead to the entry block.");
    const auto* branch = llvm::dyn_cast<llvm::BranchInst>(&via.back());
    if (!isOpen(via) && !(branch && branch->isUnconditional() && llvm::pred_empty(&via)))
        return refuse("{0} already has its own way on. Only an unfinished block can be spliced in.", nameOf(via));
    return llvm::Error::success();
}

llvm::Expected<ValueId> SpliceBlock::perform(Transaction& transaction) const {
    const Snapshot& snapshot = transaction.snapshot();
    routeThrough(transaction, *snapshot.find(edge.from), edge.successor, *snapshot.find(block));
    return block;
}

} // namespace irloom
