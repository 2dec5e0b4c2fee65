#include "model/query/Availability.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/Instructions.h>

namespace irloom {

llvm::Instruction& pointOfUse(llvm::Instruction& user, unsigned operand) {
    const auto* phi = llvm::dyn_cast<llvm::PHINode>(&user);
    return phi ? phi->getIncomingBlock(operand)->back() : user;
}

std::vector<llvm::Value*> availableResults(llvm::Instruction& point) {
    llvm::BasicBlock& block = *point.getParent();
    std::vector<llvm::Value*> results;
    const auto addAbove = [&](llvm::BasicBlock& each, llvm::BasicBlock::iterator end) {
        llvm::append_range(results, llvm::make_pointer_range(llvm::reverse(llvm::make_range(each.begin(), end))));
    };
    addAbove(block, point.getIterator());
    const llvm::DominatorTree tree(*block.getParent());
    if (const llvm::DomTreeNode* node = tree.getNode(&block)) {
        while ((node = node->getIDom()))
            addAbove(*node->getBlock(), node->getBlock()->end());
    } else {
        for (llvm::BasicBlock& other : *block.getParent())
            addAbove(other, &other == &block ? other.begin() : other.end());
    }
    std::erase_if(results, [&](const llvm::Value* result) {
        return result->getType()->isVoidTy() ||
               (llvm::isa<llvm::InvokeInst>(result) && !tree.dominates(result, &point));
    });
    return results;
}

} // namespace irloom
