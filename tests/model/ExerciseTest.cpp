#include "model/exercise/Exercise.h"

#include "model/document/Document.h"
#include "model/document/StudentCopy.h"
#include "model/exercise/OutputDifference.h"

#include <gmock/gmock.h>

namespace irloom {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Goals, AreLedByPointsAndHiddenInEitherOrder) {
    for (const char* directive : {"worth 2.5 hidden forbid mul", "hidden\u00a0worth\u00a02.5\u00a0forbid mul"}) {
        const Goal goal = Goal::parse(directive).value();
        EXPECT_TRUE(goal.as<OpcodeRule>() && goal.isHidden) << directive;
        EXPECT_EQ(goal.worth, 2.5);
    }
    EXPECT_EQ(Goal::parse("forbid mul")->worth, 1);
    EXPECT_EQ(Goal().worth, 0);
    EXPECT_EQ(Exercise::of(WrittenDirectives("; irloom worth 2 hidden expect @f()").directives).goals.size(), 1U);
}

TEST(Goals, ASlipNeverDropsOne) {
    for (const char* slip :
         {"hiden forbid mul", "Hidden require phi", "points 2 refines @f @g", "worth forbid mul", "worth -1 forbid mul",
          "worth 1,5 forbid mul", "worth nan forbid mul", "worth 1 worth 2 forbid mul", "worth 2", "hidden",
          "hidden: forbid mul", "hidden task Secret", "hidden link a.c", "expect @f() = 1 hidden",
          "expect @f([1]) = 1 leves [1]", "expect @f([1]) leaves", "expect @f([1]) leaves [1",
          "expect @f([1]) leaves 1", "expect @f([1]) leaves [1] hidden"}) {
        const std::optional<Goal> goal = Goal::parse(slip);
        EXPECT_TRUE(goal && goal->as<Goal::Malformed>()) << slip;
    }
    EXPECT_FALSE(Goal::parse("width 3"));
}

TEST(Goals, LeavesIsWrittenAsItIsRead) {
    const std::string directive = R"(expect @f([1], "a", [2]) = 1 leaves [2], "] reads", i64 [3] reads "x" prints "y")";
    EXPECT_EQ(Expectation::parse(directive).value().leaves.size(), 3U);
    EXPECT_EQ(Expectation::parse(directive)->directive(), directive);
    EXPECT_EQ(Expectation::parse("expect @f() = &@leaves").value().result, "&@leaves");
}

TEST(OutputDifference, ShowsWhatTheEyeWouldMiss) {
    EXPECT_EQ(outputDifference("a\n", "a\n"), std::nullopt);
    EXPECT_EQ(outputDifference("a\nb c\n", "a\nb c \r\n"), R"(Line 2 of the output is "b c␣\r\n", expected "b c\n".)");
    EXPECT_EQ(outputDifference("a\n", "a"),
              R"(Line 1 of the output is "a", expected "a\n". The last line feed is missing.)");
    EXPECT_EQ(outputDifference("a\nb", "a\n"), R"(Line 2 of the output is missing: expected "b".)");
    EXPECT_EQ(outputDifference("", "\n"), R"(Line 1 of the output is "\n", expected no such line.)");
    EXPECT_THAT(*outputDifference("é", "é\t\u00a0\u200b\ufeff\xff\x1b"),
                HasSubstr("\"é\\t\\u{00A0}\\u{200B}\\u{FEFF}\\xFF\\x1B\""));
    EXPECT_THAT(*outputDifference("a", "\u0430"), HasSubstr("U+0430 for U+0061"));
}

TEST(OutputDifference, QuotesLittleOfALongLine) {
    const std::string before = std::string(100'000, '\n') + std::string(100'000, 'x');
    const std::string after(100'000, 'y');
    const std::string difference = outputDifference(before + "1" + after, before + "2" + after).value();
    EXPECT_THAT(difference,
                testing::MatchesRegex("Line 100001 .* column 100001, is …\"x+2y+\"…, expected …\"x+1y+\"…\\."));
    EXPECT_LT(difference.size(), 250U);
}

const std::string teachersFile = R"(; A header.

; irloom: task Write @f with @table and @shared.
; irloom: solve @f
; irloom: expect @f(1) = 2
; The secret case is zero.
; irloom: worth 2 hidden expect @secret_test(@secret_data) = 0
; irloom: refines @f @f.reference
; irloom: expect @f.reference(2) = 4
; irloom: place @f.reference %entry 1 2
; ; irloom: hidden expect @f(3) = 6

%Given = type { i32 }
%Secret = type { i32, i32 }
$secret_helper = comdat any
@table = constant i32 2
@secret_answers = private constant i32 4
@secret_data = global %Secret zeroinitializer, !dbg !8

; How the secret works.
; irloom: forbid sdiv
define i32 @f.reference(i32 %x) #0 !dbg !5 {
entry:
  %secret = call i32 @secret_helper(i32 %x), !dbg !7, !note !10
  %r = call i32 @shared(i32 %secret), !dbg !7
  ret i32 %r
}

define linkonce_odr i32 @secret_helper(i32 %x) comdat {
  %t = load i32, ptr @table
  %g = alloca %Given
  ret i32 %t
}

; Anyone may call this.
define i32 @shared(i32 %x) !dbg !11 {
    #dbg_value(i32 %x, !13, !DIExpression(), !12)
  ret i32 %x, !dbg !12 ; unlike @f.reference
}

define i32 @f(i32 %x) {
  %g = alloca %Given
  %a = load i32, ptr @secret_answers
  %s = call i32 @shared(i32 %x)
  call void @secret_step()
  %r = call i32 @f.reference(i32 %s)
  ret i32 %r
}

define void @secret_step() {
  ret void
}

define i32 @secret_test(ptr %p) {
  %r = call i32 @f(i32 0)
  ret i32 %r
}

define i32 @main() {
  %r = call i32 @secret_test(ptr null)
  ret i32 %r
}

attributes #0 = { "secret" }
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug, globals: !{!8})
!1 = !DIFile(filename: "f.c", directory: "", source: "the secret source")
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!5 = distinct !DISubprogram(name: "secret", file: !1, type: !6, unit: !0, spFlags: DISPFlagDefinition)
!6 = !DISubroutineType(types: !{})
!7 = !DILocation(line: 1, scope: !5)
!8 = !DIGlobalVariableExpression(var: !9, expr: !DIExpression())
!9 = distinct !DIGlobalVariable(name: "secret_data", scope: !0, type: !4)
!10 = !{!"a secret note"}
!11 = distinct !DISubprogram(name: "shared", file: !1, type: !6, unit: !0, spFlags: DISPFlagDefinition)
!12 = !DILocation(line: 2, scope: !11)
!13 = !DILocalVariable(name: "x", scope: !11, type: !4)
)";

std::string copyOrRefusal(const std::string& text) {
    const std::vector<std::string> toSolve{"@f"};
    llvm::Expected<std::string> copy = studentCopy(text, toSolve, toSolve);
    return copy ? *copy : "Refused: " + llvm::toString(copy.takeError());
}

TEST(StudentsCopy, HasNothingOfHiddenGoalsAndReferences) {
    const std::string copy = copyOrRefusal(teachersFile);
    for (const char* secret : {"ecret", "reference", "hidden", "dbg", "@main"})
        EXPECT_THAT(copy, Not(HasSubstr(secret)));
    for (const char* given : {"; A header.", "expect @f(1) = 2", "forbid sdiv", "%Given = type",
                              "@table = ", "; Anyone may call this.\ndefine i32 @shared(i32 %x) {\n  ret i32 %x\n}"})
        EXPECT_THAT(copy, HasSubstr(given));
    Document document;
    document.load(copy);
    for (const Diagnostic& problem : document.problems())
        EXPECT_NE(problem.severity, Severity::Error) << problem.message;
}

TEST(StudentsCopy, IsRefusedWhereItWouldLeakOrCheckNothing) {
    EXPECT_THAT(copyOrRefusal("; irloom: hiden forbid mul\n" + teachersFile), HasSubstr("Refused: Mend this line"));
    EXPECT_THAT(copyOrRefusal("; irloom: expect @g() = 0\n" + teachersFile +
                              "define i32 @g() {\n%r = call i32 @f.reference(i32 0)\nret i32 %r\n}\n"),
                HasSubstr("Refused: @g uses @f.reference"));
    EXPECT_THAT(copyOrRefusal("; irloom: hidden expect @f()\ndefine void @f() {\nret void\n}\n"),
                HasSubstr("would check nothing"));
    const auto optimised = [](const std::string& attribute) {
        return "; irloom: expect @main() = 4\ndefine i32 @main() {\nret i32 4\n}\n"
               "define i32 @f(i32 %x) local_unnamed_addr " +
               attribute + " {\nret i32 %x\n}\n";
    };
    EXPECT_THAT(copyOrRefusal(optimised("")), HasSubstr("@main, which students get, may hold the code of @f"));
    EXPECT_THAT(copyOrRefusal(optimised("noinline")), Not(HasSubstr("Refused")));
}

TEST(StudentsCopy, StaysAnExerciseAndKeepsItsLineEnds) {
    const std::string copy = copyOrRefusal("; irloom: expect @f(1)\r\n; why\r\n; irloom: hidden expect "
                                           "@f(2)\r\n\r\ndefine void @f(i32 %x) {\r\n  ret void\r\n}\r\n");
    EXPECT_THAT(copy, testing::StartsWith(
                          "; irloom: expect @f(1)\r\n; irloom: title Exercise\r\n; irloom: solve @f\r\n\r\ndefine"));
}

} // namespace
} // namespace irloom
