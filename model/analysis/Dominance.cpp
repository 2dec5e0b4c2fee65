#include "model/analysis/Dominance.h"

#include <llvm/Analysis/DominanceFrontier.h>
#include <llvm/Analysis/PostDominators.h>

namespace irloom {
namespace {

template <class Tree>
BlockTree parentsIn(const FlowGraph& graph) {
    const Tree tree(graph.function());
    BlockTree parents(graph.size());
    for (const llvm::BasicBlock& block : graph.function()) {
        const llvm::DomTreeNode* node = tree.getNode(&block);
        // The root of a post-dominator tree stands for no block.
        if (node && node->getIDom() && node->getIDom()->getBlock())
            parents[graph.indexOf(&block)] = graph.indexOf(node->getIDom()->getBlock());
    }
    return parents;
}

} // namespace

BlockTree dominatorTree(const FlowGraph& graph) {
    return parentsIn<llvm::DominatorTree>(graph);
}

BlockTree postDominatorTree(const FlowGraph& graph) {
    return parentsIn<llvm::PostDominatorTree>(graph);
}

std::vector<BlockSet> dominanceFrontiers(const FlowGraph& graph) {
    llvm::DominatorTree tree(graph.function());
    llvm::DominanceFrontier found;
    found.analyze(tree);
    std::vector<BlockSet> frontiers(graph.size());
    for (const auto& [block, frontier] : found)
        frontiers[graph.indexOf(block)] = graph.setOf(frontier);
    return frontiers;
}

} // namespace irloom
