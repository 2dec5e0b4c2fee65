#include "model/algorithms/Basics.h"
#include "model/text/TextFile.h"
#include "tests/model/algorithms/Explained.h"
#include "tests/model/algorithms/RandomFunction.h"

#include <llvm/Passes/PassBuilder.h>

namespace irloom {

namespace {

std::string adopted(const std::string& text, const algorithms::Algorithm& algorithm) {
    Sample sample(text);
    if (explained(sample, algorithm).trace->changesFunction)
        sample.must(algorithms::AdoptResult{sample.functionId(), &algorithm});
    return sample.text();
}

/// Those that are in `@f` after LLVM's passes.
std::size_t instructionsAfter(const std::string& text, const char* pipeline) {
    const Sample sample(text);
    llvm::PassBuilder builder;
    llvm::FunctionAnalysisManager analyses;
    llvm::ModuleAnalysisManager outer;
    builder.registerFunctionAnalyses(analyses);
    analyses.registerPass([&] { return llvm::ModuleAnalysisManagerFunctionProxy(outer); });
    llvm::FunctionPassManager passes;
    llvm::cantFail(builder.parsePassPipeline(passes, pipeline));
    passes.run(sample.function(), analyses);
    return sample.function().getInstructionCount();
}

TEST(Transformations, KeepTheMeaningOfRandomFunctions) {
    using namespace algorithms;
    std::int64_t cycles = 0;
    std::int64_t splits = 0;
    for (unsigned seed = 0; seed < randomFunctionCount; ++seed) {
        SCOPED_TRACE(seed);
        const std::string original = randomFunction(seed);
        const std::vector<std::uint64_t> expected = resultsOf(original);
        const std::string ours = adopted(original, ssaConstruction);
        EXPECT_EQ(resultsOf(ours), expected);
        EXPECT_THAT(variablesOf(Sample(ours).function()), testing::IsEmpty());

        const std::string ssa = seed % 2 == 0 ? ours : randomSsaFunction(seed);
        for (const Algorithm* algorithm : {&ssaDestruction, &constantPropagation, &valueNumbering, &deadCode})
            EXPECT_EQ(resultsOf(adopted(ssa, *algorithm)), expected) << algorithm->name;
        EXPECT_THAT(adopted(ssa, ssaDestruction), testing::Not(testing::HasSubstr(" phi ")));
        const llvm::json::Object left = explained(Sample(ssa), ssaDestruction).result();
        cycles += *left.getInteger("cycles");
        splits += *left.getInteger("split_edges");
    }
    EXPECT_GT(cycles, 0);
    EXPECT_GT(splits, 0);
}

TEST(Transformations, DeadCodeLeavesNothingForLlvmsDce) {
    for (unsigned seed = 0; seed < randomFunctionCount; ++seed) {
        const std::string ours = adopted(randomSsaFunction(seed), algorithms::deadCode);
        EXPECT_EQ(instructionsAfter(ours, "dce"), instructionsAfter(ours, "no-op-function")) << seed;
    }
}

TEST(Transformations, NothingIsLeftToFoldOrToMerge) {
    for (unsigned seed = 0; seed < randomFunctionCount; ++seed) {
        SCOPED_TRACE(seed);
        const Sample folded(adopted(randomSsaFunction(seed), algorithms::constantPropagation));
        const llvm::DominatorTree reached(folded.function());
        for (const llvm::Instruction& each : llvm::instructions(folded.function())) {
            EXPECT_TRUE(reached.isReachableFromEntry(each.getParent()));
            if (llvm::isa<llvm::BinaryOperator, llvm::CmpInst, llvm::PHINode>(each))
                EXPECT_FALSE(llvm::all_of(each.operand_values(), llvm::IsaPred<llvm::ConstantInt>) &&
                             (!llvm::isa<llvm::PHINode>(each) || llvm::all_equal(each.operand_values())));
            if (llvm::isa<llvm::BranchInst, llvm::SwitchInst>(each))
                EXPECT_FALSE(llvm::isa<llvm::ConstantInt>(each.getOperand(0)));
        }

        const Sample numbered(adopted(randomSsaFunction(seed), algorithms::valueNumbering));
        const llvm::DominatorTree tree(numbered.function());
        for (const llvm::Instruction& later : llvm::instructions(numbered.function()))
            for (const llvm::Instruction& earlier : llvm::instructions(numbered.function()))
                if (llvm::isa<llvm::BinaryOperator, llvm::CmpInst>(later) &&
                    tree.isReachableFromEntry(later.getParent()) && tree.dominates(&earlier, &later))
                    EXPECT_FALSE(earlier.isIdenticalTo(&later));
    }
}

TEST(Transformations, ConstantsSeesThroughAnEdgeThatIsNeverTaken) {
    const std::string head = "define i32 @f(i32 %n) {\nentry:   ; mine\n  br label %loop\nloop:\n";
    const std::string after = adopted(head + R"(  %x = phi i32 [ 1, %entry ], [ 2, %never ], [ %x, %latch ]
  switch i32 %x, label %never [ i32 1, label %latch  i32 5, label %latch ]
never:
  br label %loop
latch:
  %more = icmp   eq i32 %n, 77
  br i1 %more, label %loop, label %exit
exit:
  ret i32 %x
}
)",
                                      algorithms::constantPropagation);
    EXPECT_EQ(after, head + "  br label %latch\nlatch:\n  %more = icmp   eq i32 %n, 77\n  br i1 %more, label %loop, "
                            "label %exit\nexit:\n  ret i32 1\n}\n");
}

TEST(Transformations, ValueNumberingKeepsOnlyTheFlagsThatBothHaveAndMergesNoLoadOrFreeze) {
    const std::string rest = "  %c = load volatile i32, ptr %p\n  %d = load volatile i32, ptr %p\n  %e = freeze i32 "
                             "%n\n  %g = freeze i32 %n\n";
    const std::string head = "define i32 @f(i32 %n, ptr %p) {\n";
    EXPECT_EQ(adopted(head + "  %a = add nsw i32 %n, 1\n  %b = add i32 1, %n\n" + rest + "  ret i32 %b\n}\n",
                      algorithms::valueNumbering),
              head + "  %a = add i32 %n, 1\n" + rest + "  ret i32 %a\n}\n");
}

TEST(Transformations, SsaPromotesWhatOnlyAVariablePointedTo) {
    EXPECT_EQ(adopted("define i32 @f(i32 %n) {\n  %x = alloca i32\n  %p = alloca ptr\n  store ptr %x, ptr %p\n  store "
                      "i32 %n, ptr %x\n"
                      "  %q = load ptr, ptr %p\n  %r = load i32, ptr %q\n  ret i32 %r\n}\n",
                      algorithms::ssaConstruction),
              "define i32 @f(i32 %n) {\n  ret i32 %n\n}\n");
}

TEST(Transformations, LeavingSsaCopiesTheResultOfAnInvokeAfterIt) {
    const std::string text = R"(declare i32 @personality(...)
define i32 @g(i32 %x) {
  %y = add i32 %x, 1
  ret i32 %y
}
define i32 @f(i32 %n) personality ptr @personality {
entry:
  br label %loop
loop:
  %x = phi i32 [ %n, %entry ], [ %y, %call ]
  %more = icmp ult i32 %x, 9
  br i1 %more, label %call, label %exit
call:
  %y = invoke i32 @g(i32 %x) to label %loop unwind label %pad
pad:
  %caught = landingpad i32 cleanup
  br label %exit
exit:
  ret i32 %x
}
)";
    const std::string after = adopted(text, algorithms::ssaDestruction);
    EXPECT_THAT(after, testing::HasSubstr("call.to.loop:\n  store i32 %y, ptr %x.var"));
    EXPECT_EQ(resultsOf(after), resultsOf(text));
}

TEST(Transformations, EachFunctionOfTheFixturesStaysValidOrIsRefused) {
    for (const char* name : {"debug-info.ll", "every-opcode.ll", "corner-cases.ll", "by-hand.ll"}) {
        const std::string text = llvm::cantFail(readFile(QString(IRLOOM_FIXTURES "/") + name));
        for (const algorithms::Algorithm* algorithm : algorithms::allAlgorithms()) {
            Sample sample(text);
            for (const llvm::Function& function : sample.snapshot().module()) {
                const FunctionId id = sample.snapshot().idOf(&function);
                auto explanation = algorithms::explain(sample.snapshot(), id, *algorithm);
                if (!explanation)
                    EXPECT_THAT(llvm::toString(explanation.takeError()), testing::EndsWith("."));
                else if (explanation->trace->changesFunction)
                    sample.must(algorithms::AdoptResult{id, algorithm});
            }
            EXPECT_EQ(hasErrors(Sample(sample.text()).problems()), hasErrors(Sample(text).problems()))
                << name << " " << algorithm->name;
        }
    }
}

TEST(Transformations, LeavingSsaKeepsTheOldValueWhereAnUnwindEdgeWouldLoseIt) {
    const std::string after = adopted(R"(declare i32 @personality(...)
declare void @g()
define i32 @f() personality ptr @personality {
entry:
  invoke void @g() to label %calm unwind label %pad
pad:
  %x = phi i32 [ 1, %entry ], [ 2, %pad ]
  %caught = landingpad i32 cleanup
  invoke void @g() to label %exit unwind label %pad
exit:
  ret i32 %x
calm:
  ret i32 0
}
)",
                                      algorithms::ssaDestruction);
    EXPECT_THAT(after, testing::ContainsRegex("%x.old = load i32, ptr %x.var[^\n]*\n  store i32 2, ptr %x.var"));
    EXPECT_THAT(after, testing::HasSubstr("ret i32 %x.old"));
}

} // namespace

} // namespace irloom
