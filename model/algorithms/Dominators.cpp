#include "model/algorithms/Basics.h"
#include "model/algorithms/DataflowSolver.h"

namespace irloom::algorithms {

namespace {

constexpr unsigned pickClosest = FixedPoint + 1;

llvm::Error findDominators(Recorder& trace, const Settings& settings) {
    const std::size_t count = trace.graph().size();
    DataflowProblem problem{.meet = DataflowProblem::Meet::Intersection,
                            .introduction = "A block dominates another if every path from the entry to that one passes "
                                            "it; at first every block is taken to.",
                            .soleName = "Dom"};
    for (BlockIndex block = 0; block < count; ++block)
        problem.facts.push_back(trace.name(trace.block(block)));
    problem.gen = problem.kill = problem.emptySets(count);
    for (BlockIndex block = 0; block < count; ++block)
        problem.gen[block].set(block);

    drawTree(trace, BlockTree(count), false);
    const FactSets dom = solve(trace, problem, settings.order).out;
    if (trace.isFull())
        return llvm::Error::success();

    std::vector<unsigned> depths;
    for (const llvm::BitVector& set : dom)
        depths.push_back(set.count());
    BlockTree idom(count);
    const std::vector<BlockIndex> order = reversePostorder(trace.graph());
    for (const BlockIndex block : llvm::drop_begin(order)) {
        for (const unsigned other : dom[block].set_bits())
            if (depths[other] + 1 == depths[block])
                idom[block] = other;
        trace.diagram().nodes[block].parent = idom[block];
        trace.show(block, {NodeLook::Kind::Plain});
        trace.focus(block);
        trace.light(trace.block(*idom[block]));
        trace.badge(trace.block(block), "idom " + problem.facts[*idom[block]]);
        trace.say(pickClosest, trace.block(block),
                  "Of the other blocks in Dom({0}), {1} is the closest, so it is the parent of {0} in the tree.",
                  problem.facts[block], problem.facts[*idom[block]]);
    }
    trace.result = [idom] { return llvm::json::Object{{"idom", llvm::json::Array(idom)}}; };
    return llvm::Error::success();
}

} // namespace

const Algorithm dominators{
    "dominators",
    "Dominators",
    Algorithm::Family::Dataflow,
    {{"Dom(b) = all blocks; work = all blocks"},
     {"repeat: take the next b from work"},
     {"  common = ∩ Dom(p), for predecessors p"},
     {"  Dom(b) = {b} ∪ common", "What is Dom({0}) now?"},
     {"  if it changed, add b's successors to work", "What is Dom({0}) now?"},
     {"until work is empty"},
     {"idom(b) = the closest other block in Dom(b)", "Which block is the parent of {0} in the tree?"}},
    findDominators};

} // namespace irloom::algorithms
