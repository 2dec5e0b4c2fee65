#include "codegen/client/Awaited.h"
#include "codegen/client/FunctionDiff.h"
#include "codegen/client/PipelineRunner.h"
#include "codegen/common/MachinePhases.h"
#include "codegen/jobs/ExportJob.h"

#include <gmock/gmock.h>

namespace irloom {
namespace {

using llvm::CodeGenOptLevel;
using testing::HasSubstr;

/// Its instructions are numbered 1 to 13.
constexpr const char* looping = R"(
declare double @weigh(i32)
define double @f(ptr %values, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %total = phi double [ 0.0, %entry ], [ %sum, %loop ]
  %place = getelementptr i32, ptr %values, i32 %i
  %value = load i32, ptr %place
  %ratio = sdiv i32 %value, %n
  %weight = call double @weigh(i32 %ratio)
  %sum = fadd double %total, %weight
  %unused = xor i32 %i, 5
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret double %sum
}
)";
constexpr IrOrigin division{6};
constexpr IrOrigin unusedValue{9};

constexpr const char* choosing = R"(
@table = global [8 x i32] zeroinitializer
declare void @use(ptr)
define i32 @g(i32 %k, i32 %x) {
entry:
  %buffer = alloca [40 x i8]
  switch i32 %k, label %other [ i32 0, label %a  i32 1, label %b  i32 2, label %c  i32 3, label %a  i32 4, label %b ]
a:
  call void @use(ptr %buffer)
  store i32 %x, ptr @table
  br label %other
b:
  call void @use(ptr null)
  store i32 %x, ptr @table
  br label %other
c:
  %less = icmp slt i32 %x, 9
  %least = select i1 %less, i32 %x, i32 9
  ret i32 %least
other:
  %r = phi i32 [ 1, %entry ], [ %x, %a ], [ 7, %b ]
  ret i32 %r
}
)";

class MachineTimeline : public testing::Test {
protected:
    PipelineResult generate(const std::string& source, const NativeOptions& options, const std::string& pipeline = "") {
        PipelineResult result =
            PipelineRunner(pool).await({.source = source, .pipeline = pipeline, .machine = options});
        EXPECT_TRUE(result) << result.message;
        return result;
    }

    static std::size_t indexOf(const PassTimeline& timeline, MachinePhase phase) {
        return std::ranges::find(timeline.steps, phase, [](const PassStep& step) { return phaseOf(step.pass); }) -
               timeline.steps.begin();
    }

    static std::string linesAfter(const PassTimeline& timeline, MachinePhase phase,
                                  const std::function<bool(const FrozenLine&)>& isWanted = {}) {
        std::string text;
        for (const FrozenBlock& block : timeline.steps.at(indexOf(timeline, phase)).changes.front().thawed().blocks)
            for (const FrozenLine& line : block.lines)
                text += !isWanted || isWanted(line) ? line.text + '\n' : "";
        return text;
    }

    static std::string assemblyOf(const PassTimeline& timeline, IrOrigin origin) {
        std::string text;
        for (const AssemblyLine& line : timeline.generatedFor("@f")->assembly)
            text += line.origin == origin ? line.text + '\n' : "";
        return text;
    }

    WorkerPool pool;
};

TEST_F(MachineTimeline, WatchingAndTracingChangeNoCode) {
    const std::string source = std::string(looping) + choosing;
    for (const char* target :
         {"x86_64-linux-gnu", "aarch64-linux-gnu", "riscv64-linux-gnu", "wasm32-wasi", "arm64-apple-macosx",
          "x86_64-windows-msvc", "armv7-linux-gnueabihf", "mips", "ppc64le"}) {
        for (const auto level :
             {CodeGenOptLevel::None, CodeGenOptLevel::Less, CodeGenOptLevel::Default, CodeGenOptLevel::Aggressive}) {
            SCOPED_TRACE(testing::Message() << target << " O" << static_cast<int>(level));
            Answer<ExportJob> exported = awaitJob(pool, ExportJob{source, ModuleFormat::Assembly, {target, level}});
            ASSERT_TRUE(exported.reply() && exported.reply()->bytes);
            EXPECT_EQ(generate(source, {target, level}).assembly, *exported.reply()->bytes);
        }
    }
}

TEST_F(MachineTimeline, ThePhasesComeInOrderAndDoWhatTheirNamesSay) {
    using enum MachinePhase;
    for (const char* target : {"x86_64-linux-gnu", "aarch64-linux-gnu", "riscv64-linux-gnu"}) {
        for (const auto level : {CodeGenOptLevel::None, CodeGenOptLevel::Default}) {
            SCOPED_TRACE(testing::Message() << target << " O" << static_cast<int>(level));
            const PassTimeline timeline = generate(looping, {target, level}).timeline;
            EXPECT_LT(indexOf(timeline, Selection), indexOf(timeline, PhiElimination));
            EXPECT_LT(indexOf(timeline, PhiElimination), indexOf(timeline, Assignment));
            EXPECT_LT(indexOf(timeline, Assignment), indexOf(timeline, FrameLowering));
            EXPECT_THAT(linesAfter(timeline, Selection), HasSubstr("= PHI %"));
            EXPECT_THAT(linesAfter(timeline, PhiElimination), testing::Not(HasSubstr("PHI")));
            EXPECT_THAT(linesAfter(timeline, Assignment), testing::Not(testing::ContainsRegex("%[0-9]")));
            EXPECT_THAT(linesAfter(timeline, FrameLowering), testing::Not(HasSubstr("%stack")));

            const auto isOfDivision = [](const FrozenLine& line) { return line.origin == division; };
            EXPECT_THAT(linesAfter(timeline, FrameLowering, isOfDivision), HasSubstr("DIV"));
            EXPECT_THAT(assemblyOf(timeline, division),
                        testing::AllOf(HasSubstr("div"), testing::Not(HasSubstr("weigh"))));
            EXPECT_EQ(assemblyOf(timeline, unusedValue), "");
        }
    }
}

TEST_F(MachineTimeline, ASpillIsPointedOutButSavingARegisterForTheCallerIsNot) {
    const PassTimeline x86 = generate(looping, {"x86_64-linux-gnu"}).timeline;
    EXPECT_THAT(linesAfter(x86, MachinePhase::Assignment, [](const FrozenLine& line) { return line.slotUse.spills; }),
                testing::StartsWith("MOVSDmr %stack.0"));
    EXPECT_GT(x86.steps.back().spills, 0U);
    EXPECT_GT(x86.steps.back().reloads, 0U);

    const PipelineResult arm = generate(looping, {"aarch64-linux-gnu"});
    EXPECT_THAT(arm.assembly, HasSubstr("Spill"));
    EXPECT_EQ(arm.timeline.steps.back().spills + arm.timeline.steps.back().reloads, 0U);
}

TEST_F(MachineTimeline, OnlyWhatAStepChangedIsMarked) {
    const PassTimeline timeline = generate(looping, {"x86_64-linux-gnu"}).timeline;
    const std::size_t index = indexOf(timeline, MachinePhase::PhiElimination);
    const FunctionDiff difference(timeline.functionBefore(index, "@f"), timeline.functionAfter(index + 1, "@f"));
    for (const BlockListing& block : difference.merged().blocks) {
        for (const LineListing& line : block.lines) {
            const QString& text = line.rows.front().text;
            EXPECT_EQ(difference.markOf(line.id) == Mark::Removed, text.contains("PHI")) << qPrintable(text);
            EXPECT_TRUE(difference.markOf(line.id) == Mark::Same || text.contains("PHI") || text.contains("COPY"))
                << qPrintable(text);
        }
    }
    EXPECT_GT(difference.linesMarked(Mark::Added), 0U);
}

TEST_F(MachineTimeline, ItGoesOnFromWhatThePipelineLeft) {
    const PassTimeline timeline = generate(looping, {"x86_64-linux-gnu"}, "dce").timeline;
    ASSERT_GT(timeline.steps.size(), 2U);
    EXPECT_EQ(timeline.steps[0].pass, "dce");
    EXPECT_FALSE(timeline.steps[0].isOfCodeGenerator);
    EXPECT_TRUE(timeline.steps[1].isOfCodeGenerator);
    EXPECT_EQ(timeline.steps[1].instructionsBefore, 12U);
    EXPECT_EQ(timeline.functionBefore(1, "@f").blocks.at(1).lines.at(4).origin, division);
}

TEST_F(MachineTimeline, WhatCannotBeSelectedIsAFailureWithItsCause) {
    const PipelineResult result = PipelineRunner(pool).await(
        {.source = "define i32 @f(i32 %a) {\n%r = call i32 @llvm.aarch64.crc32w(i32 %a, i32 %a)\nret i32 %r\n}",
         .machine = NativeOptions{"x86-64"}});
    EXPECT_FALSE(result);
    EXPECT_THAT(result.message, HasSubstr("Cannot select"));
}

} // namespace
} // namespace irloom
