#include "model/analysis/FlowReport.h"

#include "model/analysis/CriticalEdges.h"
#include "model/analysis/Dominance.h"
#include "model/analysis/Liveness.h"
#include "model/core/Names.h"

namespace irloom {
namespace {

std::vector<unsigned> membersOf(const llvm::BitVector& set) {
    return {set.set_bits_begin(), set.set_bits_end()};
}

} // namespace

FlowReport reportOn(llvm::Function& function) {
    const FlowGraph graph(function);
    const LocalNames names(function);
    FlowReport report{.function = nameOf(function),
                      .loops = naturalLoops(graph),
                      .cycles = irreducibleCycles(graph),
                      .criticalEdges = criticalEdges(graph)};
    const BlockTree dominators = dominatorTree(graph);
    const BlockTree postDominators = postDominatorTree(graph);
    const std::vector<BlockSet> frontiers = dominanceFrontiers(graph);
    const std::vector<unsigned> depths = loopDepths(report.loops, graph.size());
    const Liveness live = liveness(graph);
    for (const auto [i, block] : llvm::enumerate(function))
        report.blocks.push_back({names(block).substr(1), dominators[i], postDominators[i], frontiers[i], depths[i],
                                 membersOf(live.in[i]), membersOf(live.out[i])});
    for (const llvm::Value* value : live.values)
        report.values.push_back(names(*value));
    return report;
}

} // namespace irloom
