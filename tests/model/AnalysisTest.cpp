#include "model/analysis/FlowReport.h"
#include "model/core/Refusal.h"
#include "tests/model/random/RandomEdits.h"
#include "tests/support/Sample.h"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <set>

namespace irloom {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

unsigned below(std::size_t limit) {
    return *rc::gen::resize(100, rc::gen::inRange(0U, static_cast<unsigned>(limit)));
}

/// Block `b` has a phi, value 2b, and then an addition, value 2b + 1. Any of them may use any value and any block may
/// branch to any, so most of these functions are invalid, and many have unreachable blocks.
class RandomFunction {
public:
    RandomFunction() : m_blocks(1 + below(9)) {
        for (Block& block : m_blocks) {
            for (unsigned left = below(4); left > 0; --left)
                block.successors.push_back(below(size()));
            block.added = below(valueCount());
            for (unsigned from = 0; from < size(); ++from)
                block.incoming.push_back(below(valueCount()));
        }
        RC_LOG() << text();
    }

    unsigned size() const { return static_cast<unsigned>(m_blocks.size()); }
    auto blocks() const { return llvm::seq(size()); }
    const BlockSet& successors(BlockIndex block) const { return m_blocks[block].successors; }
    FlowReport report() const { return reportOn(Sample(text()).function()); }

    std::set<BlockIndex> reachableFrom(BlockIndex start, std::optional<BlockIndex> without = {}) const {
        std::set<BlockIndex> seen;
        for (BlockSet pending{start}; !pending.empty();) {
            const BlockIndex block = pending.back();
            pending.pop_back();
            if (block != without && seen.insert(block).second)
                llvm::append_range(pending, successors(block));
        }
        return seen;
    }

    bool dominates(BlockIndex a, BlockIndex b) const {
        return reachableFrom(0).contains(b) && !reachableFrom(0, a).contains(b);
    }

    bool canEnd(BlockIndex start, std::optional<BlockIndex> without = {}) const {
        return llvm::any_of(reachableFrom(start, without), [&](BlockIndex each) { return successors(each).empty(); });
    }

    std::set<std::string> live(BlockIndex block, bool atEnd) const {
        std::set<std::string> names;
        for (const unsigned value : llvm::seq(valueCount()))
            if (std::set<BlockIndex> seen; atEnd ? isUsedAfter(value, block, seen) : isUsedFrom(value, block, seen))
                names.insert(sentence("%v{0}", value));
        return names;
    }

    std::string text() const {
        std::string text = sentence("define void @f(i32 %v{0}) {{\n", valueCount() - 1);
        for (const auto [b, block] : llvm::enumerate(m_blocks)) {
            text += sentence("b{0}:\n  %v{1} = phi i32 ", b, 2 * b);
            for (const auto [from, value] : llvm::enumerate(block.incoming))
                text += sentence("{0}[ %v{1}, %b{2} ]", from > 0 ? ", " : "", value, from);
            text += sentence("\n  %v{0} = add i32 %v{1}, 1\n", (2 * b) + 1, block.added);
            for (const auto [slot, to] : llvm::enumerate(block.successors))
                text += sentence(slot == 0 ? "  switch i32 0, label %b{1} [" : " i32 {0}, label %b{1}", slot, to);
            text += block.successors.empty() ? "  ret void\n" : " ]\n";
        }
        return text + "}\n";
    }

private:
    struct Block {
        BlockSet successors;
        unsigned added = 0;
        /// For every block, predecessor or not.
        std::vector<unsigned> incoming;
    };

    /// The last is the argument.
    unsigned valueCount() const { return (2 * size()) + 1; }

    bool isUsedFrom(unsigned value, BlockIndex block, std::set<BlockIndex>& seen) const {
        if (!seen.insert(block).second || value == 2 * block)
            return false;
        return m_blocks[block].added == value || (value != (2 * block) + 1 && isUsedAfter(value, block, seen));
    }

    bool isUsedAfter(unsigned value, BlockIndex block, std::set<BlockIndex>& seen) const {
        return llvm::any_of(successors(block), [&](BlockIndex next) {
            return m_blocks[next].incoming[block] == value || isUsedFrom(value, next, seen);
        });
    }

    std::vector<Block> m_blocks;
};

template <class Rule>
bool holdsOfEveryBlock(Rule rule) {
    return rc::check([&] {
        const RandomFunction function;
        const FlowReport report = function.report();
        for (const BlockIndex block : function.blocks())
            rule(function, report, block);
    });
}

std::set<BlockIndex> ancestors(const FlowReport& report, BlockIndex block,
                               std::optional<BlockIndex> BlockReport::* parent) {
    std::set<BlockIndex> found;
    for (auto above = report.blocks[block].*parent; above; above = report.blocks[*above].*parent)
        found.insert(*above);
    return found;
}

std::set<std::string> named(const FlowReport& report, const std::vector<unsigned>& values) {
    std::set<std::string> names;
    for (const unsigned value : values)
        names.insert(report.values[value]);
    return names;
}

TEST(Analyses, ADominatorIsOnEveryPathFromTheEntry) {
    EXPECT_TRUE(holdsOfEveryBlock([](const RandomFunction& f, const FlowReport& report, BlockIndex block) {
        const std::set<BlockIndex> above = ancestors(report, block, &BlockReport::dominator);
        for (const BlockIndex other : f.blocks())
            RC_ASSERT(above.contains(other) == (other != block && f.dominates(other, block)));
    }));
}

TEST(Analyses, APostDominatorIsOnEveryPathToAnEnd) {
    EXPECT_TRUE(holdsOfEveryBlock([](const RandomFunction& f, const FlowReport& report, BlockIndex block) {
        if (!llvm::all_of(f.reachableFrom(block), [&](BlockIndex each) { return f.canEnd(each); }))
            return; // LLVM makes up an end for an endless loop.
        const std::set<BlockIndex> after = ancestors(report, block, &BlockReport::postDominator);
        for (const BlockIndex other : f.blocks())
            RC_ASSERT(after.contains(other) == (other != block && !f.canEnd(block, other)));
    }));
}

TEST(Analyses, AFrontierIsWhereStrictDominanceEnds) {
    EXPECT_TRUE(holdsOfEveryBlock([](const RandomFunction& f, const FlowReport& report, BlockIndex block) {
        std::set<BlockIndex> frontier;
        for (const BlockIndex from : f.blocks())
            for (const BlockIndex to : f.successors(from))
                if (f.dominates(block, from) && (to == block || !f.dominates(block, to)))
                    frontier.insert(to);
        RC_ASSERT(report.blocks[block].frontier == BlockSet(frontier.begin(), frontier.end()));
    }));
}

TEST(Analyses, ALatchIsDominatedByTheHeaderThatItBranchesTo) {
    EXPECT_TRUE(holdsOfEveryBlock([](const RandomFunction& f, const FlowReport& report, BlockIndex block) {
        BlockSet latches;
        for (const BlockIndex from : f.blocks())
            if (llvm::is_contained(f.successors(from), block) && f.dominates(block, from))
                latches.push_back(from);
        const auto loop = std::ranges::find(report.loops, block, &NaturalLoop::header);
        RC_ASSERT((loop == report.loops.end() ? BlockSet() : loop->latches) == latches);
    }));
}

TEST(Analyses, AValueIsLiveWhereAPathLeadsToAUseBeforeItsDefinition) {
    EXPECT_TRUE(holdsOfEveryBlock([](const RandomFunction& f, const FlowReport& report, BlockIndex block) {
        RC_ASSERT(named(report, report.blocks[block].liveIn) == f.live(block, false));
        RC_ASSERT(named(report, report.blocks[block].liveOut) == f.live(block, true));
    }));
}

/// Edits keep what they remove for undo, detached, and none of that may count as a use or an edge.
TEST(Analyses, AnEditedFunctionIsAnalysedAsItsTextIs) {
    const auto facts = [](const BlockReport& block) {
        return std::tie(block.name, block.dominator, block.postDominator, block.frontier, block.loopDepth, block.liveIn,
                        block.liveOut);
    };
    EXPECT_TRUE(rc::check([&] {
        Sample edited(RandomFunction().text());
        for (unsigned left = 20; left > 0; --left) {
            Dice dice(edited.snapshot(), below(1U << 30));
            llvm::consumeError(edited.apply(randomEdit(dice)).takeError());
            if (dice.oneIn(5) && edited.canUndo())
                edited.undo();
        }
        const Sample reread(edited.text());
        for (const auto [live, read] : llvm::zip(edited.snapshot().module(), reread.snapshot().module())) {
            if (live.empty())
                continue;
            RC_ASSERT(std::ranges::equal(reportOn(live).blocks, reportOn(read).blocks, {}, facts, facts));
            RC_ASSERT(reportOn(live).criticalEdges == reportOn(read).criticalEdges);
        }
    }));
}

TEST(Analyses, APhiUsesItsOperandAtTheEndOfTheMatchingPredecessor) {
    const FlowReport report = reportOn(Sample(R"(define i32 @f(i1 %0, i32 %a, i32 %b) {
  br i1 %0, label %left, label %join
left:
  br label %join
join:
  %p = phi i32 [ %a, %left ], [ %b, %1 ]
  ret i32 %p
})")
                                           .function());
    EXPECT_THAT(named(report, report.blocks[0].liveIn), ElementsAre("%0", "%a", "%b"));
    EXPECT_THAT(named(report, report.blocks[1].liveOut), ElementsAre("%a"));
    EXPECT_THAT(report.blocks[2].liveIn, IsEmpty());
    EXPECT_THAT(report.criticalEdges, ElementsAre(FlowEdge{0, 1, 2}));
    EXPECT_EQ(report.blocks[0].name, "1");
}

TEST(Analyses, ACycleWithTwoEntriesIsNoLoopThoughItLiesInOne) {
    const FlowReport report = reportOn(Sample(R"(define void @f(i1 %c) {
entry:
  br label %outer
outer:
  br i1 %c, label %a, label %b
a:
  br label %b
b:
  br i1 %c, label %a, label %inner
inner:
  br i1 %c, label %inner, label %latch
latch:
  br i1 %c, label %outer, label %done
done:
  ret void
})")
                                           .function());
    ASSERT_EQ(report.cycles.size(), 1);
    EXPECT_THAT(report.cycles[0].entries, ElementsAre(2, 3));
    ASSERT_EQ(report.loops.size(), 2);
    EXPECT_THAT(report.loops[0].blocks, ElementsAre(1, 2, 3, 4, 5));
    EXPECT_THAT(report.loops[0].exiting, ElementsAre(5));
    EXPECT_THAT(report.loops[0].exits, ElementsAre(6));
    EXPECT_EQ(report.loops[1].depth, 2);
    EXPECT_EQ(report.blocks[4].loopDepth, 2);
    EXPECT_EQ(report.blocks[2].loopDepth, 1);
}

} // namespace
} // namespace irloom
