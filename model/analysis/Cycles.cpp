#include "model/analysis/Cycles.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/CycleInfo.h>
#include <llvm/IR/Dominators.h>

namespace irloom {
namespace {

NaturalLoop describeLoop(const llvm::Loop& loop, const FlowGraph& graph) {
    llvm::SmallVector<llvm::BasicBlock*> latches;
    llvm::SmallVector<llvm::BasicBlock*> exiting;
    llvm::SmallVector<llvm::BasicBlock*> exits;
    loop.getLoopLatches(latches);
    loop.getExitingBlocks(exiting);
    loop.getExitBlocks(exits);
    return {.header = graph.indexOf(loop.getHeader()),
            .depth = loop.getLoopDepth(),
            .blocks = graph.setOf(loop.blocks()),
            .latches = graph.setOf(latches),
            .exiting = graph.setOf(exiting),
            .exits = graph.setOf(exits)};
}

} // namespace

std::vector<NaturalLoop> naturalLoops(const FlowGraph& graph) {
    const llvm::LoopInfo found{llvm::DominatorTree(graph.function())};
    std::vector<NaturalLoop> loops;
    for (const llvm::Loop* loop : found.getLoopsInPreorder())
        loops.push_back(describeLoop(*loop, graph));
    return loops;
}

std::vector<IrreducibleCycle> irreducibleCycles(const FlowGraph& graph) {
    llvm::CycleInfo found;
    found.compute(graph.function());
    std::vector<IrreducibleCycle> cycles;
    for (const llvm::Cycle* outermost : found.toplevel_cycles())
        for (const llvm::Cycle* cycle : llvm::depth_first(outermost))
            if (!cycle->isReducible())
                cycles.push_back({graph.setOf(cycle->entries()), graph.setOf(cycle->blocks())});
    return cycles;
}

std::vector<unsigned> loopDepths(const std::vector<NaturalLoop>& loops, std::size_t blockCount) {
    std::vector<unsigned> depths(blockCount);
    for (const NaturalLoop& loop : loops)
        for (const BlockIndex block : loop.blocks)
            ++depths[block];
    return depths;
}

} // namespace irloom
