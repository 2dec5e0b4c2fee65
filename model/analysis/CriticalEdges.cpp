#include "model/analysis/CriticalEdges.h"

#include <llvm/Analysis/CFG.h>

namespace irloom {

std::vector<FlowEdge> criticalEdges(const FlowGraph& graph) {
    std::vector<FlowEdge> edges;
    for (const llvm::BasicBlock& block : graph.function()) {
        const llvm::Instruction& terminator = block.back();
        for (unsigned slot = 0; slot < terminator.getNumSuccessors(); ++slot)
            if (llvm::isCriticalEdge(&terminator, slot))
                edges.push_back({graph.indexOf(&block), slot, graph.indexOf(terminator.getSuccessor(slot))});
    }
    return edges;
}

} // namespace irloom
