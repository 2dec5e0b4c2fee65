#include "model/edits/flow/Restructuring.h"

#include "model/edits/surgery/Building.h"
#include "model/edits/surgery/Edges.h"
#include "model/edits/surgery/Lookup.h"
#include "model/edits/surgery/Phis.h"
#include "model/edits/surgery/Uses.h"

namespace irloom {

namespace {

/// Moves `first` and the rest of its block to the end of `destination`.
void moveRest(Transaction& transaction, llvm::Instruction& first, llvm::BasicBlock& destination) {
    for (llvm::Instruction& each :
         llvm::make_early_inc_range(llvm::make_range(first.getIterator(), first.getParent()->end())))
        transaction.moveWithRecords(each, destination, nullptr);
}

/// With only one way in, a phi is just its value.
void dissolvePhis(Transaction& transaction, llvm::BasicBlock& block, const llvm::BasicBlock& from) {
    for (llvm::Instruction& phi : llvm::make_early_inc_range(block)) {
        if (!llvm::isa<llvm::PHINode>(phi))
            continue;
        Recipe recipe = recipeOf(phi);
        llvm::Value* value = incomingValue(recipe, &from);
        transaction.remove(phi);
        if (value == &phi || (recipe.marksHoles && llvm::isa<llvm::PoisonValue>(value)))
            leaveHoles(transaction, phi);
        else
            replaceUses(transaction, phi, *value);
    }
}

} // namespace

llvm::Error SplitBlock::check(const Snapshot& snapshot) const {
    auto instruction = lookUp(snapshot, first);
    IRLOOM_TRY(instruction);
    if (llvm::isa<llvm::PHINode>(*instruction) || instruction->isEHPad())
        return refuse("A {0} belongs at the top of its block. Split below it.", instruction->getOpcodeName());
    return checkSpelling(name);
}

llvm::Expected<ValueId> SplitBlock::perform(Transaction& transaction) const {
    llvm::Instruction& instruction = *transaction.snapshot().find(first);
    llvm::BasicBlock& head = *instruction.getParent();
    llvm::Function& host = *head.getParent();
    llvm::BasicBlock& tail = *llvm::BasicBlock::Create(host.getContext(), freeLocalName(host, name));
    transaction.add(tail, host, head.getNextNode());
    moveRest(transaction, instruction, tail);
    transaction.add(*buildRecipe(branchTo(host, &tail), head), head, nullptr);
    renameSource(transaction, head, tail);
    return transaction.snapshot().idOf(&tail);
}

llvm::Error MergeBlock::check(const Snapshot& snapshot) const {
    auto head = lookUp(snapshot, block);
    IRLOOM_TRY(head);
    const llvm::BasicBlock* tail = llvm::isa<llvm::BranchInst>(head->back()) ? head->getSingleSuccessor() : nullptr;
    if (!tail || tail == &*head || tail->isEntryBlock())
        return refuse("Only a block that ends in a plain br to a later block can take that block in.");
    if (!tail->getSinglePredecessor() ||
        (tail->hasAddressTaken() && llvm::BlockAddress::lookup(tail)->isConstantUsed()))
        return refuse("There is another way into {0}, so it must stay a block.", nameOf(*tail));
    return llvm::Error::success();
}

llvm::Expected<ValueId> MergeBlock::perform(Transaction& transaction) const {
    llvm::BasicBlock& head = *transaction.snapshot().find(block);
    llvm::BasicBlock& tail = *head.getSingleSuccessor();
    llvm::Instruction& branch = head.back();
    dissolvePhis(transaction, tail, head);
    moveRest(transaction, tail.front(), head);
    transaction.remove(branch);
    transaction.remove(tail);
    // In all blocks, since a faulty phi can name a block that does not lead to it.
    for (llvm::BasicBlock& each : *head.getParent())
        changePhis(transaction, each, [&](Recipe& phi) { std::ranges::replace(phi.blocks, &tail, &head); });
    return block;
}

llvm::Error DuplicateBlock::check(const Snapshot& snapshot) const {
    return lookUp(snapshot, block).takeError();
}

llvm::Expected<ValueId> DuplicateBlock::perform(Transaction& transaction) const {
    const Snapshot& snapshot = transaction.snapshot();
    llvm::BasicBlock& original = *snapshot.find(block);
    llvm::Function& host = *original.getParent();
    llvm::BasicBlock& copy = *llvm::BasicBlock::Create(host.getContext(), freeLocalName(host, original.getName()));
    transaction.add(copy, host, original.getNextNode());
    llvm::DenseMap<llvm::Value*, llvm::Value*> copies;
    for (llvm::Instruction& instruction : original) {
        llvm::Instruction& clone = *instruction.clone();
        for (llvm::Use& operand : clone.operands())
            operand = copies.lookup_or(operand.get(), operand.get());
        transaction.add(clone, copy, nullptr);
        transaction.setName(clone, freeLocalName(host, instruction.getName()));
        transaction.setComments(snapshot.idOf(&clone), snapshot.annotations().commentsOn(snapshot.idOf(&instruction)));
        copies[&instruction] = &clone;
    }
    for (llvm::BasicBlock* target : blocksOf(copy.back())) {
        changePhis(transaction, *target, [&](Recipe& phi) {
            llvm::Value* value = incomingValue(phi, &original);
            phi.operands.push_back(copies.lookup_or(value, value));
            phi.blocks.push_back(&copy);
        });
        // Rebuilding a phi of the original outdates its entry here.
        for (const auto [before, after] : llvm::zip_equal(original, copy))
            copies[&before] = &after;
    }
    changePhis(transaction, copy, [&](Recipe& phi) { matchEntries(phi, copy); });
    return snapshot.idOf(&copy);
}

llvm::Error SplitEdge::check(const Snapshot& snapshot) const {
    auto from = lookUp(snapshot, edge.from);
    IRLOOM_TRY(from);
    if (edge.successor >= from->back().getNumSuccessors())
        return refuse("{0} has no such edge.", nameOf(*from));
    if (from->back().getSuccessor(edge.successor)->isEHPad())
        return refuse("An exception must land directly on its pad, so this edge cannot be split.");
    if (llvm::isa<llvm::IndirectBrInst>(from->back()))
        return refuse("An indirectbr jumps to an address, and would pass by a block on this edge.");
    return llvm::Error::success();
}

llvm::Expected<ValueId> SplitEdge::perform(Transaction& transaction) const {
    llvm::BasicBlock& from = *transaction.snapshot().find(edge.from);
    llvm::BasicBlock& via = addOpenBlock(transaction, *from.getParent(), "edge", from.getNextNode());
    routeThrough(transaction, from, edge.successor, via);
    return transaction.snapshot().idOf(&via);
}

llvm::Error ReorderBlock::check(const Snapshot& snapshot) const {
    auto moved = lookUp(snapshot, block);
    IRLOOM_TRY(moved);
    llvm::Function& host = *moved->getParent();
    if (index >= host.size() || &*std::next(host.begin(), static_cast<std::ptrdiff_t>(index)) == &*moved)
        return refuse("{0} is already there.", nameOf(*moved));
    return llvm::Error::success();
}

llvm::Expected<ValueId> ReorderBlock::perform(Transaction& transaction) const {
    llvm::BasicBlock& moved = *transaction.snapshot().find(block);
    auto others = llvm::to_vector(llvm::make_pointer_range(*moved.getParent()));
    llvm::erase(others, &moved);
    transaction.move(moved, *moved.getParent(), index < others.size() ? others[index] : nullptr);
    return block;
}

} // namespace irloom
