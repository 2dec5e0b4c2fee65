#include "model/edits/surgery/Phis.h"

#include "model/edits/surgery/Building.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/CFG.h>

namespace irloom {

namespace {

void setEntryCount(Recipe& phi, llvm::BasicBlock* from, std::ptrdiff_t wanted) {
    std::ptrdiff_t count = 0;
    removeEntries(phi, [&](const llvm::BasicBlock* each) { return each == from && ++count > wanted; });
    for (; count < wanted; ++count) {
        phi.operands.push_back(incomingValue(phi, from));
        phi.blocks.push_back(from);
    }
}

} // namespace

void followEdges(Transaction& transaction, llvm::BasicBlock& from, llvm::ArrayRef<llvm::BasicBlock*> formerSuccessors) {
    struct Edges {
        int before = 0;
        int now = 0;
    };
    llvm::MapVector<llvm::BasicBlock*, Edges> targets;
    for (llvm::BasicBlock* target : formerSuccessors)
        ++targets[target].before;
    for (llvm::BasicBlock* target : llvm::successors(&from))
        ++targets[target].now;
    for (const auto& [target, edges] : targets) {
        if (edges.before != edges.now)
            changePhis(transaction, *target, [&, count = edges.now](Recipe& phi) { setEntryCount(phi, &from, count); });
    }
}

void matchEntries(Recipe& phi, llvm::BasicBlock& block) {
    std::vector<llvm::Value*> values;
    std::vector<llvm::BasicBlock*> blocks;
    for (llvm::BasicBlock& from : *block.getParent()) {
        for (auto count = llvm::count(llvm::successors(&from), &block); count > 0; --count) {
            values.push_back(incomingValue(phi, &from));
            blocks.push_back(&from);
        }
    }
    phi.operands = std::move(values);
    phi.blocks = std::move(blocks);
}

void changePhis(Transaction& transaction, llvm::BasicBlock& block, llvm::function_ref<void(Recipe&)> change) {
    // Not `block.phis()`, which misses a phi that wrongly stands below another instruction.
    for (llvm::Instruction& instruction : llvm::make_early_inc_range(block)) {
        if (!llvm::isa<llvm::PHINode>(instruction))
            continue;
        const Recipe before = recipeOf(instruction);
        Recipe after = before;
        change(after);
        if (after.blocks != before.blocks || after.operands != before.operands)
            rebuild(transaction, instruction, after);
    }
}

void removeEntries(Recipe& phi, llvm::function_ref<bool(llvm::BasicBlock*)> test) {
    std::size_t kept = 0;
    for (std::size_t entry = 0; entry < phi.blocks.size(); ++entry) {
        if (test(phi.blocks[entry]))
            continue;
        phi.blocks[kept] = phi.blocks[entry];
        phi.operands[kept++] = phi.operands[entry];
    }
    phi.blocks.resize(kept);
    phi.operands.resize(kept);
}

llvm::Value* incomingValue(Recipe& phi, const llvm::BasicBlock* from) {
    const auto entry = llvm::find(phi.blocks, from);
    return entry == phi.blocks.end() ? phi.hole(phi.form.type) : phi.operands[entry - phi.blocks.begin()];
}

} // namespace irloom
