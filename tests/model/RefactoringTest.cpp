#include "model/edits/FormEdits.h"
#include "model/edits/calls/ExtractBlocks.h"
#include "model/edits/calls/InlineCall.h"
#include "model/edits/calls/ParameterEdits.h"
#include "model/edits/flow/Dataflow.h"
#include "model/edits/flow/Restructuring.h"
#include "tests/support/Sample.h"

#include <gmock/gmock.h>

namespace irloom {

namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// Also that the text, read afresh, is valid.
void mustKeepValid(Sample& sample, const Edit& edit) {
    sample.must(edit);
    EXPECT_FALSE(hasErrors(sample.problems())) << sample.text();
    EXPECT_FALSE(hasErrors(Sample(sample.text()).problems())) << sample.text();
}

ArgumentId parameterOf(const Sample& sample, llvm::StringRef name) {
    return sample.value(name).as<ArgumentId>();
}

const std::string magnitude = R"(define i32 @abs(i32 %v) {
entry:
  %neg = icmp slt i32 %v, 0
  br i1 %neg, label %flip, label %keep
flip:
  %minus = sub i32 0, %v ; the other way
  ret i32 %minus
keep:
  ret i32 %v
}
)";

TEST(Inlining, ChangesOnlyTheCall) {
    Sample sample(magnitude + "define i32 @f(i32 %x) {\nentry:\n  %a   =  add i32 %x,1 ; mine\n"
                              "  %r = call i32 @abs(i32 %a)\n  %b = mul   i32 %r, 2\n  ret i32 %b\n}\n");
    const ValueId kept = sample.value("b");
    mustKeepValid(sample, InlineCall{sample.instruction("r")});
    EXPECT_THAT(sample.text(),
                AllOf(testing::StartsWith(magnitude), HasSubstr("  %a   =  add i32 %x,1 ; mine\n"),
                      HasSubstr("%b = mul   i32 %r"), HasSubstr("sub i32 0, %a"), Not(HasSubstr("call"))));
    EXPECT_EQ(sample.value("b"), kept);
}

TEST(Inlining, CopiesAByvalArgumentAndLeadsExceptionsToThePad) {
    Sample sample(R"(declare void @risky(ptr)
declare i32 @personality(...)
define void @g(ptr byval(i64) %p) {
  store i64 1, ptr %p
  call void @risky(ptr %p)
  ret void
}
define void @f(ptr %q) personality ptr @personality {
entry:
  invoke void @g(ptr byval(i64) %q) to label %done unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
done:
  ret void
}
)");
    mustKeepValid(sample, InlineCall{sample.terminator("entry")});
    EXPECT_THAT(sample.text(), AllOf(HasSubstr("call void @llvm.memcpy"), HasSubstr("invoke void @risky"),
                                     Not(HasSubstr("store i64 1, ptr %q,"))));
}

TEST(Inlining, UnrollsARecursionOnce) {
    Sample sample("define i32 @f(i32 %0) {\n  %2 = add i32 %0, 1\n  %r = call i32 @f(i32 %2)\n  ret i32 %r\n}\n");
    mustKeepValid(sample, InlineCall{sample.instruction("r")});
    EXPECT_THAT(sample.text(), HasSubstr("add i32 %2, 1"));
}

TEST(Inlining, IsRefusedWhereTheMeaningWouldChange) {
    const auto refusal = [](const std::string& callee) {
        Sample sample(callee + "\ndefine i32 @f() {\n  %r = call i32 @g()\n  ret i32 %r\n}\n");
        return sample.refusal(InlineCall{sample.instruction("r")});
    };
    EXPECT_THAT(refusal("declare i32 @g()"), HasSubstr("no body"));
    EXPECT_THAT(refusal("define weak i32 @g() { ret i32 1 }"), HasSubstr("linker may replace"));
    EXPECT_THAT(refusal("define i32 @g() \"target-features\"=\"+avx\" { ret i32 1 }"), HasSubstr("+avx"));
    EXPECT_THAT(refusal("define i32 @g() {\n %a = add i32 %a, 1\n ret i32 %a\n}"), HasSubstr("errors in @g"));
    EXPECT_THAT(
        refusal("declare i32 @setjmp() returns_twice\ndefine i32 @g() {\n %a = call i32 @setjmp()\n ret i32 %a\n}"),
        HasSubstr("calls @setjmp"));
}

TEST(Extracting, PassesWhatTheBlocksUseAndTakesTheirCommentsAlong) {
    Sample sample(magnitude);
    mustKeepValid(sample, ExtractBlocks{{sample.block("flip", "abs")}, "negate"});
    EXPECT_THAT(sample.text(),
                AllOf(HasSubstr("call void @negate(i32 %v, ptr %minus.loc)"),
                      testing::ContainsRegex("define internal void @negate.*sub i32 0, %v ; the other way"),
                      HasSubstr("keep:\n  ret i32 %v\n}\n")));
}

TEST(Extracting, IsRefusedWithTheBlockAtFault) {
    Sample sample(magnitude + "define ptr @f() {\nentry:\n  %slot = alloca i32\n  ret ptr %slot\n}\n");
    EXPECT_THAT(sample.refusal(ExtractBlocks{{sample.block("flip", "abs"), sample.block("keep", "abs")}, "g"}),
                HasSubstr("both at %flip and at %keep"));
    EXPECT_THAT(sample.refusal(ExtractBlocks{{sample.block("entry")}, "g"}), HasSubstr("memory of %slot"));
    EXPECT_THAT(sample.refusal(ExtractBlocks{{sample.block("flip", "abs")}, "f"}), HasSubstr("@f"));
}

const std::string withDebugInfo = R"(define i32 @g(i32 %v) !dbg !6 {
  %w = mul i32 %v, %v, !dbg !8
  ret i32 %w, !dbg !8
}
define i32 @f(i32 %x) !dbg !4 {
entry:
  %slot = alloca i32
    #dbg_declare(ptr %slot, !5, !DIExpression(),  !7) ; where n lives
  call void @llvm.lifetime.start.p0(ptr %slot)
  store i32 %x, ptr %slot, !dbg !7
  br label %body, !dbg !7
body:
  %held = load i32, ptr %slot, !dbg !7
  %r = call i32 @g(i32 %held), !dbg !7
  ret i32 %r, !dbg !7
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "f", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocalVariable(name: "n", scope: !4, file: !1, type: !9)
!6 = distinct !DISubprogram(name: "g", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DILocation(line: 2, scope: !4)
!8 = !DILocation(line: 1, scope: !6)
!9 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
)";

TEST(Refactoring, DebugInfoFollows) {
    Sample sample(withDebugInfo);
    mustKeepValid(sample, InlineCall{sample.instruction("r")});
    EXPECT_THAT(sample.text(), HasSubstr("!DILocation(line: 1, scope: !6, inlinedAt: "));
    EXPECT_THAT(sample.text(), HasSubstr("!DIExpression(),  !7) ; where n lives\n"));
    mustKeepValid(sample, PromoteSlot{sample.instruction("slot")});
    EXPECT_THAT(sample.text(), AllOf(HasSubstr("#dbg_value(i32 %x, !5"), Not(HasSubstr("%slot"))));
    mustKeepValid(sample, ExtractBlocks{{sample.block("body")}, "square"});
    EXPECT_THAT(sample.text(), HasSubstr("!DISubprogram(name: \"square\""));
    EXPECT_THAT(sample.text(), HasSubstr(withDebugInfo.substr(withDebugInfo.find("!0 = "))));
}

TEST(Refactoring, APromotedSlotThatWasNeverWrittenIsUndefAndNoHole) {
    Sample sample("define i32 @f(i1 %c) {\nentry:\n  %s = alloca i32\n  br i1 %c, label %set, label %end\n"
                  "set:\n  store i32 1, ptr %s\n  br label %end\nend:\n  %v = load i32, ptr %s\n  ret i32 %v\n}\n");
    mustKeepValid(sample, PromoteSlot{sample.instruction("s")});
    EXPECT_THAT(sample.text(), AllOf(HasSubstr("[ undef, %entry ]"), Not(HasSubstr("irloom.hole"))));
}

TEST(Refactoring, AnEdgeOfAnIndirectBranchIsNotSplit) {
    Sample sample(
        "define void @f() {\nentry:\n  indirectbr ptr blockaddress(@f, %to), [label %to]\nto:\n  ret void\n}\n");
    EXPECT_THAT(sample.refusal(SplitEdge{{sample.block("entry"), 0}}), HasSubstr("jumps to an address"));
}

TEST(Parameters, TakeTheirAttributesAlongAndLeaveThoseOfExtraArguments) {
    Sample sample("define ptr @f(i8 signext %a, i64 %n, ...) allocsize(1) {\n  ret ptr null\n}\n"
                  "define void @g(ptr %p) {\n  call ptr (i8, i64, ...) @f(i8 signext 1, i64 2, ptr byval(i64) %p)\n  "
                  "ret void\n}\n");
    mustKeepValid(sample, MoveParameter{parameterOf(sample, "a"), 1});
    EXPECT_THAT(sample.text(), AllOf(HasSubstr("@f(i64 %n, i8 signext %a, ...)"), HasSubstr("allocsize(0)"),
                                     HasSubstr("@f(i64 2, i8 signext 1, ptr byval(i64) %p)")));
    mustKeepValid(sample, RemoveParameter{parameterOf(sample, "a")});
    EXPECT_THAT(sample.text(), HasSubstr("(i64, ...) @f(i64 2, ptr byval(i64) %p)"));
}

TEST(Parameters, StayWhereACallerCouldNotFollow) {
    const std::string pair = "define i32 @f(i32 %a, i32 %b) {\n  ret i32 %a\n}\n";
    const auto refusal = [&](const std::string& more) {
        Sample sample(pair + more);
        return sample.refusal(MoveParameter{parameterOf(sample, "a"), 1});
    };
    EXPECT_THAT(refusal("@table = global ptr @f"), HasSubstr("not all of its callers"));
    EXPECT_THAT(refusal("define i32 @g(i32 %a, i32 %b) {\n %r = musttail call i32 @f(i32 1, i32 2)\n ret i32 %r\n}"),
                HasSubstr("musttail"));
    Sample sample(pair);
    EXPECT_THAT(sample.refusal(RemoveParameter{parameterOf(sample, "a")}), HasSubstr("still used by this ret"));
}

TEST(Opcodes, ChangeAmongThoseThatFitAndKeepTheFlagsThatApply) {
    Sample sample("define i64 @f(i32 %x) {\n  %a = add nsw i32 %x, 1\n  %w = sext i32 %a to i64\n  ret i64 %w\n}\n");
    EXPECT_EQ(otherOpcodesFor(sample.snapshot(), sample.instruction("w")), std::vector{Opcode::ZExt});
    EXPECT_NE(sample.refusal(ChangeOpcode{sample.instruction("a"), Opcode::FAdd}), "");
    mustKeepValid(sample, ChangeOpcode{sample.instruction("a"), Opcode::Mul});
    EXPECT_THAT(sample.text(), HasSubstr("%a = mul nsw i32 %x, 1"));
    mustKeepValid(sample, ChangeOpcode{sample.instruction("a"), Opcode::Xor});
    EXPECT_THAT(sample.text(), HasSubstr("%a = xor i32 %x, 1"));
}

} // namespace

} // namespace irloom
