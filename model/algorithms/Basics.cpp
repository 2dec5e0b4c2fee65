#include "model/algorithms/Basics.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace irloom::algorithms {

std::vector<BlockIndex> reversePostorder(const FlowGraph& graph) {
    std::vector<BlockIndex> order;
    for (const llvm::BasicBlock* block : llvm::ReversePostOrderTraversal<llvm::Function*>(&graph.function()))
        order.push_back(graph.indexOf(block));
    return order;
}

std::vector<llvm::AllocaInst*> variablesOf(llvm::Function& function) {
    std::vector<llvm::AllocaInst*> variables;
    for (llvm::Instruction& instruction : function.getEntryBlock())
        if (auto* slot = llvm::dyn_cast<llvm::AllocaInst>(&instruction); slot && llvm::isAllocaPromotable(slot))
            variables.push_back(slot);
    return variables;
}

void drawTree(Recorder& trace, const BlockTree& tree, bool isShown) {
    trace.diagram().kind = Diagram::Kind::Tree;
    for (BlockIndex block = 0; block < tree.size(); ++block) {
        trace.diagram().nodes.push_back({trace.name(trace.block(block)), tree[block]});
        if (block == 0 || (isShown && tree[block]))
            trace.show(block, {NodeLook::Kind::Plain});
    }
}

std::vector<BlockSet> childrenIn(const BlockTree& tree) {
    std::vector<BlockSet> children(tree.size());
    for (BlockIndex block = 0; block < tree.size(); ++block)
        if (tree[block])
            children[*tree[block]].push_back(block);
    return children;
}

} // namespace irloom::algorithms
