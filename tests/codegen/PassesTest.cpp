#include "codegen/client/Comparison.h"
#include "codegen/client/FunctionDiff.h"
#include "codegen/common/PassCatalogue.h"
#include "model/reading/Reader.h"
#include "tests/codegen/RunFixture.h"
#include "tests/support/PassSamples.h"

namespace irloom {

namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using Failure = PipelineResult::Failure;
using Kind = Comparison::Verdict::Kind;

constexpr const char* addsOne = R"(define void @f(ptr noalias %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %slot = getelementptr inbounds i32, ptr %p, i64 %i
  %old = load i32, ptr %slot
  %new = add i32 %old, 1
  store i32 %new, ptr %slot
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, 1024
  br i1 %more, label %loop, label %done
done:
  ret void
})";

class Passes : public RunFixture {
protected:
    PipelineResult optimise(const std::string& source, const std::string& pipeline) {
        job = {source, pipeline, false, Purpose::Save};
        return pipelines.await(job);
    }
    static std::vector<std::string> passesOf(const PipelineResult& result) {
        std::vector<std::string> passes;
        for (const PassStep& step : result.timeline.steps)
            passes.push_back(step.pass);
        return passes;
    }
    static FunctionDiff diffOf(const PipelineResult& result, std::size_t step, const std::string& function) {
        return {result.timeline.functionAfter(step, function), result.timeline.functionAfter(step + 1, function)};
    }
    static std::vector<std::string> linesMarked(const FunctionDiff& diff, Mark mark) {
        std::vector<std::string> lines;
        for (const BlockListing& block : diff.merged().blocks) {
            for (const LineListing& line : block.lines) {
                if (diff.markOf(line.id) == mark)
                    lines.push_back((block.name + ": " + line.rows.front().text).toStdString());
            }
        }
        return lines;
    }
    Comparison::Verdict compare(const PipelineResult& result, const std::string& call) {
        std::optional<Comparison::Verdict> verdict;
        const Comparison comparison(job, result, expectationsIn({"expect " + call}).at(0), pool);
        QObject::connect(&comparison, &Comparison::concluded, [&](const Comparison::Verdict& each) { verdict = each; });
        EXPECT_TRUE(eventually([&] { return verdict.has_value(); }));
        return verdict.value_or(Comparison::Verdict());
    }

    PipelineRunner pipelines{pool};
    PipelineJob job;
};

TEST_F(Passes, APlainListIsNestedAndOnlyPassesThatChangeSomethingAreListed) {
    const PipelineResult result = optimise(sumInMemory, "mem2reg, dse, licm, globaldce");
    EXPECT_EQ(result.timeline.pipeline, "function(mem2reg),function(dse),function(loop-mssa(licm)),globaldce");
    EXPECT_THAT(passesOf(result), ElementsAre("mem2reg", "lcssa", "licm", "globaldce"));
    EXPECT_EQ(result.timeline.steps.at(0).instructionsBefore, 17);
    EXPECT_EQ(result.timeline.steps.at(0).instructionsAfter, 10);
    EXPECT_THAT(result.timeline.changedFunctions(), ElementsAre("@sum", "@unused"));
    EXPECT_TRUE(result.timeline.functionAfter(4, "@unused").blocks.empty());
    EXPECT_THAT(result.timeline.steps.at(2).remarks.at(0).message, HasSubstr("hoisting"));
}

TEST_F(Passes, KeepsNoCopyOfAFunctionThatNoPassChanges) {
    const PipelineResult result = optimise(sumInMemory, "mem2reg");
    ASSERT_EQ(result.timeline.originals.size(), 1);
    EXPECT_EQ(result.timeline.originals[0].name, "@sum");
}

TEST_F(Passes, EveryExplainedPassIsOneOfLlvmsAndRunsByItsName) {
    std::string pipeline;
    for (const PassInfo& pass : knownPasses())
        pipeline += explanationOf(pass.name).empty() ? "" : pass.name + ",";
    EXPECT_EQ(llvm::count(pipeline, ','), 55);
    pipeline.pop_back();
    const PipelineResult result = optimise(sumInMemory, pipeline);
    EXPECT_EQ(result.message, "");
    EXPECT_EQ(run({result.text, "sum", {"3", "4", "5"}}).value, "60");
}

TEST_F(Passes, SeesAPassThatClaimsToPreserveEverything) {
    EXPECT_THAT(passesOf(optimise("define i32 @f(i32) {\n ret i32 %0\n}", "instnamer")), ElementsAre("instnamer"));
}

TEST_F(Passes, AMistypedNameGetsASuggestionAtAnyDepth) {
    EXPECT_EQ(optimise(sumInMemory, "function(sroa,instcomine)").message,
              "There is no pass named 'instcomine'. Did you mean instcombine?");
    EXPECT_THAT(optimise(sumInMemory, "sroa<sideways>").message, HasSubstr("sideways"));
    for (const char* pipeline : {"", ",", "function(", "))", "loop(globaldce)"})
        EXPECT_EQ(optimise(sumInMemory, pipeline).failure, Failure::Pipeline) << pipeline;
}

TEST_F(Passes, RefusesAnInvalidOrUnfinishedModuleAndListsWhy) {
    const PipelineResult open = optimise("define void @f() {\n unreachable, !irloom.open !0\n}\n!0 = !{}", "O2");
    EXPECT_EQ(open.failure, Failure::Module);
    EXPECT_EQ(open.obstacles.at(0).location.line, 2);
    EXPECT_EQ(optimise("define i32 @f() {\n %x = add i32 %x, 1\n ret i32 %x\n}", "O2").failure, Failure::Module);
}

TEST_F(Passes, NamesAPassThatCrashesOrGivesUp) {
    EXPECT_THAT(optimise(sumInMemory, "mem2reg,trigger-crash-function").message,
                HasSubstr("The pass trigger-crash-function failed on @sum: LLVM crashed"));
    EXPECT_THAT(optimise(sumInMemory, "function(loop(licm))").message,
                HasSubstr("The pass licm failed on @sum: LLVM gave up"));
}

TEST_F(Passes, NamesAPassThatLeavesAFunctionInvalid) {
    // The inliner makes an invoke of a call that may unwind, though this callee has an intrinsic's name.
    const PipelineResult result = optimise(R"(declare void @llvm.unknown()
declare i32 @personality(...)
define void @callee() {
  call void @llvm.unknown()
  ret void
}
define void @f() personality ptr @personality {
  invoke void @callee() to label %done unwind label %caught
caught:
  %exception = landingpad { ptr, i32 } catch ptr null
  ret void
done:
  ret void
})",
                                           "dce,inline,dce");
    EXPECT_THAT(result.message, HasSubstr("The pass inline left @f invalid: Cannot invoke an intrinsic"));
}

TEST_F(Passes, NamesAPassThatRunsOutOfTime) {
    const PipelineResult result = pipelines.await(
        {.source = endlessToUnroll, .pipeline = "loop-unroll", .patience = std::chrono::milliseconds(1000)});
    EXPECT_EQ(result.message, "The pass loop-unroll failed on @f: LLVM did not finish in 1 s.");
}

TEST_F(Passes, VectorsNeedATargetWhichCanBeBorrowed) {
    EXPECT_THAT(optimise(addsOne, "O2").text, Not(HasSubstr(" x i32>")));
    EXPECT_THAT(pipelines.await({addsOne, "O2", true, Purpose::Save}).text, HasSubstr(" x i32>"));
}

TEST_F(Passes, CommentsAndPinsStayWithWhatIsLeft) {
    const std::string text = optimise(sumInMemory, "mem2reg,licm").text;
    EXPECT_THAT(text, HasSubstr("; irloom: expect @sum(3, 4, 5) = 60"));
    EXPECT_THAT(text, HasSubstr("; Multiplies the slow way."));
    EXPECT_THAT(text, HasSubstr("%product = mul i32 %a, %b ; the same each round\n  br label %test"));
}

TEST_F(Passes, EveryStepOfO2ComesBackAsAValidModuleWithThatStepsCode) {
    std::string source = signedOverflow;
    source.replace(source.find("define i32 @same"), 6, "define internal");
    const PipelineResult result = optimise(source, "O2");
    ASSERT_GT(result.timeline.steps.size(), 3);
    for (const auto [index, step] : llvm::enumerate(result.timeline.steps)) {
        job.stopAfter = step.passesRun;
        const PipelineResult replayed = pipelines.await(job);
        const std::unique_ptr<Snapshot> snapshot = readText(replayed.text).snapshot;
        ASSERT_TRUE(replayed && snapshot) << step.pass << ": " << replayed.message;
        std::size_t lines = 0;
        for (const FrozenBlock& block : result.timeline.functionAfter(index + 1, "@grows").blocks)
            lines += block.lines.size();
        EXPECT_EQ(snapshot->module().getFunction("grows")->getInstructionCount(), lines) << step.pass;
    }
}

TEST_F(Passes, MarksAddedRemovedChangedAndMovedLines) {
    const PipelineResult result = optimise(sumInMemory, "mem2reg,licm");
    const FunctionDiff promoted = diffOf(result, 0, "@sum");
    EXPECT_THAT(linesMarked(promoted, Mark::Added), ElementsAre(HasSubstr("phi"), HasSubstr("phi")));
    EXPECT_EQ(promoted.linesMarked(Mark::Removed), 9);
    EXPECT_THAT(linesMarked(promoted, Mark::Changed), testing::Contains(HasSubstr("done: ret i32 %total.addr")));
    EXPECT_THAT(linesMarked(diffOf(result, 2, "@sum"), Mark::Moved), ElementsAre("entry: %product = mul i32 %a, %b"));
}

TEST_F(Passes, ALineWhoseNumbersMerelyShiftIsTheSame) {
    const FunctionDiff diff = diffOf(optimise(R"(define i32 @f(i32 %0) {
  %2 = add i32 %0, 1
  %3 = mul i32 %0, %0
  br label %4
4:
  ret i32 %3
})",
                                              "dce"),
                                     0, "@f");
    EXPECT_THAT(linesMarked(diff, Mark::Removed), ElementsAre("1: %2 = add i32 %0, 1"));
    EXPECT_EQ(diff.linesMarked(Mark::Same), 3);
}

TEST_F(Passes, ComparisonFindsTheFirstPassThatChangesAResultAndBlamesTheOriginal) {
    const PipelineResult result = optimise(signedOverflow, "dce,inline,instcombine,simplifycfg");
    const Comparison::Verdict verdict = compare(result, "@grows(2147483647)");
    EXPECT_EQ(verdict.kind, Kind::Differs);
    EXPECT_EQ(verdict.step, 2);
    EXPECT_THAT(verdict.text, HasSubstr("It returns i32 0 until instcombine (step 3). After that it returns i32 1."));
    EXPECT_THAT(verdict.text,
                HasSubstr("The original has undefined behaviour at line 9: the condition of this branch"));
    EXPECT_EQ(compare(result, "@grows(7)").text,
              "It returns i32 1 before and after. The stepper found no undefined behaviour in the original.");
    EXPECT_EQ(compare(result, "@grows()").kind, Kind::Undecided);
}

TEST_F(Passes, ComparisonBlamesNoPassForAResultThatVariesByItself) {
    const PipelineResult result = optimise(R"(declare i32 @getpid()
define i32 @f() {
  %unused = add i32 1, 2
  %id = call i32 @getpid()
  ret i32 %id
})",
                                           "dce");
    EXPECT_THAT(compare(result, "@f()").text, HasSubstr("no pass can be blamed"));
}

} // namespace

} // namespace irloom
