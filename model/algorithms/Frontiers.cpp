#include "model/algorithms/Algorithm.h"
#include "model/algorithms/Basics.h"

namespace irloom::algorithms {

namespace {

enum FrontierLine : std::uint8_t { StartFrontiers, TakeJoin, StartRunner, CompareRunner, AddToFrontier };

llvm::Error findFrontiers(Recorder& trace, const Settings& /*settings*/) {
    const BlockTree idom = dominatorTree(trace.graph());
    const auto isReachable = [&](BlockIndex block) { return block == 0 || idom[block]; };
    const auto name = [&](BlockIndex block) { return trace.name(trace.block(block)); };
    drawTree(trace, idom, true);
    const TableIndex table = trace.table("Frontiers", Table::Shape::Sets);
    std::vector<RowIndex> rows;
    for (BlockIndex block = 0; block < idom.size(); ++block)
        rows.push_back(trace.row(table, "DF(" + name(block) + ")", trace.block(block)));
    trace.say(StartFrontiers, nullptr,
              "The frontier of a block is where its dominance ends, and only a block where paths join can lie there.");

    std::vector<BlockSet> frontier(idom.size());
    for (BlockIndex join = 0; join < idom.size() && !trace.isFull(); ++join) {
        BlockSet before = trace.graph().setOf(llvm::predecessors(trace.block(join)));
        std::erase_if(before, std::not_fn(isReachable));
        if (before.size() < 2)
            continue;
        for (const BlockIndex each : before)
            trace.lightEdges(trace.block(each), trace.block(join));
        trace.focus(join);
        trace.say(TakeJoin, trace.block(join), "{0} paths join at {1}, whose immediate dominator is {2}.",
                  before.size(), name(join), name(*idom[join]));
        for (const BlockIndex start : before) {
            BlockIndex runner = start;
            const auto light = [&] {
                trace.focus(runner);
                trace.light(trace.block(join));
                trace.lightEdges(trace.block(start), trace.block(join));
            };
            for (; runner != idom[join] && !llvm::is_contained(frontier[runner], join); runner = *idom[runner]) {
                frontier[runner].push_back(join);
                trace.push(rows[runner], name(join));
                light();
                trace.say(
                    AddToFrontier, trace.block(runner),
                    "{0} dominates the predecessor {1} but does not strictly dominate {2}, so {2} is in its frontier.",
                    name(runner), name(start), name(join));
            }
            light();
            trace.say(CompareRunner, trace.block(runner),
                      runner == idom[join] ? "{0} strictly dominates {1}, so the walk up the tree from {2} ends."
                                           : "An earlier walk for {1} passed {0}, so the walk from {2} can end.",
                      name(runner), name(join), name(start));
        }
    }
    trace.result = [frontier] { return llvm::json::Object{{"frontier", llvm::json::Array(frontier)}}; };
    return llvm::Error::success();
}

} // namespace

const Algorithm frontiers{"frontiers",
                          "Dominance frontiers",
                          Algorithm::Family::Analysis,
                          {{"DF(b) = ∅ for every block"},
                           {"for each join j, and each predecessor p:"},
                           {"  runner = p"},
                           {"  while runner ≠ idom(j):", "Does the frontier of {0} grow?"},
                           {"    add j to DF(runner)", "Does the frontier of {0} grow?"},
                           {"    runner = idom(runner)"}},
                          findFrontiers};

} // namespace irloom::algorithms
