#include "model/algorithms/Basics.h"
#include "model/algorithms/TraceCursor.h"
#include "model/analysis/FlowReport.h"
#include "tests/model/algorithms/Explained.h"
#include "tests/model/algorithms/RandomFunction.h"

namespace irloom {

namespace {

using namespace algorithms;
using testing::HasSubstr;

/// The instructions from which some path leads to the top of `block` without passing one that `stops`, and those that
/// stop it.
std::set<const llvm::Instruction*> seenBefore(const llvm::BasicBlock& block,
                                              const std::function<bool(const llvm::Instruction&)>& stops) {
    std::set<const llvm::Instruction*> seen;
    llvm::SetVector<const llvm::BasicBlock*> work(llvm::pred_begin(&block), llvm::pred_end(&block));
    for (std::size_t next = 0; next < work.size(); ++next) {
        const llvm::BasicBlock* each = work[next];
        const auto isStopped = [&](const llvm::Instruction& line) {
            seen.insert(&line);
            return stops(line);
        };
        if (llvm::none_of(llvm::reverse(*each), isStopped))
            work.insert_range(llvm::predecessors(each));
    }
    return seen;
}

bool storesTo(const llvm::Instruction& instruction, const llvm::Value* variable) {
    return llvm::isa<llvm::StoreInst>(instruction) && instruction.getOperand(1) == variable;
}

TEST(Algorithms, DominatorsFrontiersAndLivenessAgreeWithTheAnalysesInEveryOrder) {
    for (unsigned seed = 0; seed < randomFunctionCount; ++seed) {
        SCOPED_TRACE(seed);
        const Sample sample(randomSsaFunction(seed));
        const FlowReport report = reportOn(sample.function());
        const Settings settings{.order = static_cast<VisitingOrder>(seed % 4)};
        const llvm::json::Object tree = explained(sample, dominators, settings).result();
        const llvm::json::Object borders = explained(sample, frontiers).result();
        const llvm::json::Object live = explained(sample, liveVariables, settings).result();
        const auto named = [&](const std::vector<unsigned>& values) {
            std::set<std::string> names;
            for (const unsigned value : values)
                names.insert(report.values[value]);
            return names;
        };
        for (const auto [index, block] : llvm::enumerate(report.blocks)) {
            EXPECT_TRUE((*tree.getArray("idom"))[index] == llvm::json::Value(block.dominator));
            EXPECT_TRUE((*borders.getArray("frontier"))[index] == llvm::json::Value(block.frontier));
            EXPECT_EQ(setIn(live, "live_in", index), named(block.liveIn));
            EXPECT_EQ(setIn(live, "live_out", index), named(block.liveOut));
        }
    }
}

TEST(Algorithms, VariablesAreLiveAndDefinitionsReachAlongSomePath) {
    for (unsigned seed = 0; seed < randomFunctionCount; ++seed) {
        SCOPED_TRACE(seed);
        const Sample sample(randomFunction(seed));
        const FlowGraph graph(sample.function());
        const llvm::DominatorTree tree(sample.function());
        const std::vector<llvm::AllocaInst*> variables = variablesOf(sample.function());
        std::vector<std::set<std::string>> reaching(graph.size());
        std::vector<std::set<std::string>> live(graph.size());
        unsigned number = 0;
        for (const llvm::Instruction& access : llvm::instructions(sample.function())) {
            const llvm::Value* variable = llvm::getLoadStorePointerOperand(&access);
            if (!llvm::is_contained(variables, variable))
                continue;
            const auto kills = [&](const llvm::Instruction& each) { return storesTo(each, variable); };
            if (llvm::isa<llvm::StoreInst>(access)) {
                ++number;
                for (const llvm::BasicBlock& block : sample.function())
                    if (tree.isReachableFromEntry(access.getParent()) && seenBefore(block, kills).contains(&access))
                        reaching[graph.indexOf(&block)].insert(sentence("d{0}:{1}", number, nameOf(*variable)));
            } else if (std::none_of(access.getParent()->begin(), access.getIterator(), kills)) {
                live[graph.indexOf(access.getParent())].insert(nameOf(*variable));
                for (const llvm::Instruction* seen : seenBefore(*access.getParent(), kills))
                    if (llvm::none_of(*seen->getParent(), kills))
                        live[graph.indexOf(seen->getParent())].insert(nameOf(*variable));
            }
        }
        const llvm::json::Object definitions = explained(sample, reachingDefinitions).result();
        const llvm::json::Object contents = explained(sample, liveVariables).result();
        for (BlockIndex block = 0; block < graph.size(); ++block) {
            EXPECT_EQ(setIn(definitions, "in", block), reaching[block]);
            EXPECT_EQ(setIn(contents, "variables_in", block), live[block]);
        }
    }
}

TEST(Algorithms, AnExpressionIsAvailableIfEveryPathComputesItAfterTheLastStore) {
    for (unsigned seed = 0; seed < randomFunctionCount; ++seed) {
        SCOPED_TRACE(seed);
        const Sample sample(randomFunction(seed));
        const FlowGraph graph(sample.function());
        const llvm::json::Object result = explained(sample, availableExpressions).result();
        const llvm::Value* first = findLocal(sample.function(), "%v0");
        const llvm::Value* second = findLocal(sample.function(), "%v1");
        // The generator never stores between a load and the arithmetic on it.
        const auto computes = [&](const llvm::Instruction& each) {
            return each.getOpcode() == llvm::Instruction::Sub &&
                   llvm::getLoadStorePointerOperand(each.getOperand(0)) == first &&
                   llvm::getLoadStorePointerOperand(each.getOperand(1)) == second;
        };
        const auto kills = [&](const llvm::Instruction* each) {
            return storesTo(*each, first) || storesTo(*each, second);
        };
        const llvm::DominatorTree tree(sample.function());
        for (const llvm::BasicBlock& block : llvm::drop_begin(sample.function())) {
            const auto isOnAPath = [&](const llvm::Instruction* each) {
                return kills(each) && tree.isReachableFromEntry(each->getParent());
            };
            const bool isAvailable =
                tree.isReachableFromEntry(&block) && llvm::none_of(seenBefore(block, computes), isOnAPath);
            EXPECT_EQ(setIn(result, "in", graph.indexOf(&block)).contains("sub(*%v0 *%v1)"), isAvailable);
        }
    }
}

TEST(Algorithms, NoValueOverwritesTheRegisterOfOneThatIsStillNeeded) {
    for (unsigned seed = 0; seed < randomFunctionCount; ++seed) {
        const Sample sample(randomSsaFunction(seed));
        const llvm::DominatorTree tree(sample.function());
        for (const Algorithm* allocator : {&colouring, &linearScan}) {
            SCOPED_TRACE(sentence("{0} {1}", allocator->name, seed));
            const unsigned count = 1 + (seed % 6);
            const llvm::json::Object result = explained(sample, *allocator, {count}).result();
            const LocalNames names(sample.function());
            const auto registerOf = [&](const llvm::Value& value) {
                return value.getType()->isVoidTy() ? std::nullopt
                                                   : result.getObject("registers")->getInteger(names(value));
            };
            for (const llvm::Instruction& value : llvm::instructions(sample.function())) {
                if (!registerOf(value))
                    continue;
                EXPECT_LT(*registerOf(value), count);
                for (const llvm::Use& use : value.uses()) {
                    const auto* user = llvm::cast<llvm::Instruction>(use.getUser());
                    const auto* phi = llvm::dyn_cast<llvm::PHINode>(user);
                    const llvm::Instruction* at = phi ? phi->getIncomingBlock(use)->getTerminator() : user;
                    std::set<const llvm::Instruction*> between;
                    for (at = phi ? at : at->getPrevNode(); at && at != &value; at = at->getPrevNode())
                        between.insert(at);
                    if (!at)
                        between.merge(seenBefore(phi ? *phi->getIncomingBlock(use) : *user->getParent(),
                                                 [&](const llvm::Instruction& each) { return &each == &value; }));
                    for (const llvm::Instruction* other : between)
                        EXPECT_TRUE(other == &value || registerOf(*other) != registerOf(value))
                            << names(value) << " " << names(*other);
                }
            }
        }
    }
}

TEST(Algorithms, GoingBackGivesTheStateThatGoingForwardGaveAndChangesNoCode) {
    for (const Algorithm* algorithm : allAlgorithms()) {
        const Sample sample(algorithm == &ssaConstruction ? randomFunction(7) : randomSsaFunction(7));
        const auto printed = [&] {
            std::string text;
            llvm::raw_string_ostream(text) << sample.snapshot().module();
            return text;
        };
        const std::string before = printed();
        TraceCursor cursor(explained(sample, *algorithm).trace);
        EXPECT_EQ(printed(), before);
        const auto stateAt = [&](std::size_t step) {
            cursor.seek(step);
            std::string state;
            for (RowIndex row = 0; row < cursor.trace().rows.size(); ++row)
                state += cursor.textOf(row) + "\n";
            return state;
        };
        std::vector<std::string> states;
        for (const TraceStep& step : cursor.trace().steps) {
            states.push_back(stateAt(states.size()));
            EXPECT_LT(step.line, algorithm->pseudocode.size());
            EXPECT_THAT(step.says, testing::AllOf(testing::EndsWith("."), testing::Not(HasSubstr("{"))));
        }
        EXPECT_GT(std::set(states.begin(), states.end()).size(), 1) << algorithm->name;
        for (std::size_t step = states.size(); step-- > 0;)
            EXPECT_EQ(stateAt(step), states[step]);
    }
}

TEST(Algorithms, AnInvalidOrTooLargeFunctionGetsASentence) {
    std::string large = "define void @f() {\n";
    for (std::size_t block = 0; block < mostBlocks; ++block)
        large += sentence("b{0}:\n  br label %b{1}\n", block, block + 1);
    const Sample tooLarge(large + sentence("b{0}:\n  ret void\n", mostBlocks) + "}\n");
    const Sample invalid("define i32 @f() {\n  %a = add i32 %a, 1\n  ret i32 %a\n}\n");
    for (const Algorithm* algorithm : allAlgorithms()) {
        EXPECT_THAT(llvm::toString(explain(tooLarge.snapshot(), tooLarge.functionId(), *algorithm).takeError()),
                    HasSubstr("limit is 2000 blocks"));
        EXPECT_EQ(llvm::toString(explain(invalid.snapshot(), invalid.functionId(), *algorithm).takeError()),
                  "First mend the errors in @f.");
    }
}

} // namespace

} // namespace irloom
