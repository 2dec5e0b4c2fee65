#include "model/diagnostics/check/Check.h"
#include "model/edits/ValueEdits.h"
#include "tests/support/Sample.h"

namespace irloom {
namespace {

using testing::HasSubstr;

/// A function with one fault, and what its first repair makes of it.
struct ModuleMistake {
    std::string name;
    std::string body;
    Code code = Code::InvalidIr;
    std::optional<unsigned> operand;
    std::string repaired;
    bool isCertain = false;
};

const std::string surroundings = R"(
@open = constant [2 x i8] c"hi"
@number = constant [3 x i8] c"%d\00"
@real = constant [4 x i8] c"%lf\00"
@text = constant [3 x i8] c"%s\00"
@mixed = constant [20 x i8] c"%% %*ld %.2s %c %zu\00"
@table = global [4 x i32] zeroinitializer
@elsewhere = external global [0 x i32]
declare i32 @printf(ptr, ...)
declare i32 @scanf(ptr, ...)
declare i32 @puts(ptr)
declare i32 @old(...)
declare void @wide(i64)
declare fastcc void @quick()
define fastcc void @own() {
  ret void
}
)";

std::string moduleWith(std::string body) {
    std::ranges::replace(body, '|', '\n');
    return "define ptr @f(i32 %x, i1 %c) {\nentry:\n" + body + "\n ret ptr null\n}\n" + surroundings;
}

const std::string forked = "br i1 %c, label %a, label %b|a:|";
const std::string joined = forked + "br label %b|b:|";
const std::string callPrintf = "call i32 (ptr, ...) @printf";

const std::vector<ModuleMistake> moduleMistakes{
    {"PhiForgetsABlock", joined + "%p = phi i32 [1, %a]", Code::PhiMissingEntry, {}, "[ poison, %entry ]"},
    {"PhiForgetsAnEdge", "br i1 %c, label %b, label %b|b:|%p = phi i32 [1, %entry]", Code::PhiMissingEntry, 0,
     "[1, %entry], [ 1, %entry ]"},
    {"PhiForgetsACase", "switch i32 %x, label %b [i32 1, label %b]|b:|%p = phi i32 [1, %entry]", Code::PhiMissingEntry,
     0, "[1, %entry], [ 1, %entry ]", true},
    {"PhiRepeatsAnEntry", joined + "%p = phi i32 [1, %a], [2, %entry], [1, %a]", Code::PhiSurplusEntry, 2,
     "i32 [1, %a], [2, %entry]\n", true},
    {"PhiHasTwoValues", "br i1 %c, label %b, label %b|b:|%p = phi i32 [1, %entry], [2, %entry]",
     Code::PhiConflictingEntries, 1, "[1, %entry], [1, %entry]"},
    {"PhiNamesTheWrongBlock", joined + "%p = phi i32 [1, %b], [2, %entry]", Code::PhiNotPredecessor, 0, "[1, %a]"},
    {"PhiNamesAnEarlierBlock", forked + "br label %m|m:|br label %b|b:|%p = phi i32 [1, %a], [2, %entry]",
     Code::PhiNotPredecessor, 0, "[1, %m]", true},
    {"PhiNamesAStranger", "br label %b|b:|%p = phi i32 [1, %entry], [2, %b]", Code::PhiNotPredecessor, 1,
     "[1, %entry]\n"},
    {"PhiBelowItsUse",
     "br label %b|b:|%y = add i32 %p, 1|%p = phi i32 [1, %entry]",
     Code::PhiMisplaced,
     {},
     "%entry]\n%y",
     true},
    {"PhiInEntry", "%p = phi i32 [7, %entry]|%y = add i32 %p, 1", Code::PhiInEntry, {}, "add i32 7, 1"},
    {"ValueFromOneArm", forked + "%v = add i32 %x, 1|br label %b|b:|%y = sub i32 1, %v", Code::NotDominated, 1,
     "%v.joined = phi"},
    {"SlotFromOneArm", forked + "%s = alloca i32|br label %b|b:|store i32 1, ptr %s", Code::NotDominated, 1,
     "entry:\n%s = alloca", true},
    {"UseAboveDefinition", "%y = add i32 %v, %v|%v = add i32 %x, 1", Code::UsedBeforeDefined, 0, "entry:\n%v", true},
    {"UseAboveDefinitionInALoop",
     "br label %a|a:|%y = add i32 %v, 1|%v = add i32 %x, 1|br i1 %c, label %a, label %b|b:", Code::UsedBeforeDefined, 0,
     "%v = add i32 %x, 1\n%y"},
    {"DivisionBelowItsGuard", "%y = add i32 %v, 1|call void @wide(i64 1)|%v = sdiv i32 6, %x", Code::UsedBeforeDefined,
     0, "entry:\n%v"},
    {"UseOfADistantValue", "%y = add i32 %v, 1|%w = add i32 %x, 2|%v = add i32 %x, 1|%z = add i32 %v, 1",
     Code::UsedBeforeDefined, 0, "entry:\n%v"},
    {"OwnResult", "%y = add i32 1, %y", Code::SelfReference, 1, "add i32 1, %x"},
    {"BranchToEntry",
     "%s = alloca i32|br i1 %c, label %entry, label %b|b:",
     Code::BranchToEntry,
     {},
     "start:\n%s = alloca i32\nbr label %entry"},
    {"BranchToEntryWithoutSlots",
     "br i1 %c, label %entry, label %b|b:",
     Code::BranchToEntry,
     {},
     "start:\nbr label %entry",
     true},
    {"BranchToEntryForAnotherBlock", "br label %entry|b:", Code::BranchToEntry, {}, "start:\nbr label %entry"},
    {"NarrowArgument", "call void @wide(i32 %x)", Code::CallArgumentType, 1, "sext i32 %x to i64"},
    {"NarrowConstant", "call void @wide(i32 9)", Code::CallArgumentType, 1, "@wide(i64 9)"},
    {"ExtraArgument", "call void @wide(i64 1, i64 2)", Code::CallArgumentCount, 2, "@wide(i64 1)"},
    {"WrongResult", "%r = call i32 @wide(i64 1)", Code::CallResultType, 0, "call void @wide"},
    {"WrongConvention", "call void @quick()", Code::CallConvention, 0, "call fastcc"},
    {"ConventionOfADefinition", "call void @own()", Code::CallConvention, 0, "call fastcc void @own", true},
    {"VariadicCallOfFixed", "call void (i64, ...) @wide(i64 1)", Code::CallVarargs, 0, "call void @wide"},
    {"FixedCallOfVarargs", "call i32 @printf(ptr @number, i32 1)", Code::CallVarargs, 0,
     "(ptr, ...) @printf(ptr @number, i32 1)", true},
    {"FormatWantsADouble", callPrintf + "(ptr @real, float 1.5)", Code::FormatMismatch, 2, "double 1.5"},
    {"FormatWantsMore", callPrintf + "(ptr @number)", Code::FormatMismatch, 1, "@number, i32 poison"},
    {"ScanIntoAnotherType", "%s = alloca double|call i32 (ptr, ...) @scanf(ptr @number, ptr %s)", Code::FormatMismatch,
     2, "@number = constant [4 x i8] c\"%lf\\00\""},
    {"NoLeadingZero", "%p = getelementptr [4 x i32], ptr @table, i64 2|load i32, ptr %p", Code::OutOfBounds, 1,
     "i64 0, i64 2"},
    {"OnePastTheEnd", "%p = getelementptr [4 x i32], ptr @table, i64 0, i64 4|store i32 1, ptr %p", Code::OutOfBounds,
     2, "i64 0, i64 3"},
    {"WideStore", "%s = alloca i32|store i64 1, ptr %s", Code::OutOfBounds, 1, "alloca i64"},
    {"OpenString", "call i32 @puts(ptr @open)", Code::UnterminatedString, 1, "c\"hi\\00\"", true},
    {"OpenStringInAFormat", callPrintf + "(ptr @text, ptr @open)", Code::UnterminatedString, 2, "c\"hi\\00\"", true},
    {"StoreToConstant", "store i8 1, ptr @open", Code::StoreToConstant, 1, "@open = global"},
    {"SlotInALoop",
     "br label %a|a:|%s = alloca i32|br i1 %c, label %a, label %b|b:",
     Code::AllocaInLoop,
     {},
     "entry:\n%s = alloca"},
    {"SlotReturned", "%s = alloca i32|" + forked + "ret ptr %s|b:", Code::AllocaReturned, 0,
     "%s = call ptr @malloc(i64 4)"},
    {"BranchAfterReturn",
     forked + "ret ptr null|br label %b|b:",
     Code::CodeAfterTerminator,
     {},
     "ret ptr null\nb:",
     true},
    {"ReturnAfterBranch", forked + "br label %b|ret ptr null|b:", Code::CodeAfterTerminator, {}, "br label %b\nb:"},
};

class Mistakes : public testing::TestWithParam<ModuleMistake> {};

TEST_P(Mistakes, AreReportedOnceAndRepaired) {
    const ModuleMistake& mistake = GetParam();
    Sample sample(moduleWith(mistake.body));
    ASSERT_EQ(sample.problems().size(), 1U);
    const Diagnostic problem = sample.problems().front();
    EXPECT_EQ(nameOf(problem.code), nameOf(mistake.code));
    EXPECT_EQ(problem.operand, mistake.operand);
    EXPECT_EQ(problem.llvmMessage.empty(), problem.severity != Severity::Error);
    ASSERT_FALSE(problem.repairs.empty());
    EXPECT_EQ(problem.repairs.front().isCertain, mistake.isCertain);
    for (const Repair& repair : problem.repairs) {
        sample.must(repair.edit.value());
        EXPECT_TRUE(llvm::all_of(sample.problems(), isUnfinished)) << repair.title << "\n" << sample.text();
        if (&repair == &problem.repairs.front())
            EXPECT_THAT(sample.text(), HasSubstr(mistake.repaired));
        sample.undo();
    }
}

INSTANTIATE_TEST_SUITE_P(Problems, Mistakes, testing::ValuesIn(moduleMistakes),
                         [](const auto& each) { return each.param.name; });

TEST(Problems, AllOfAFunctionShowAtOnce) {
    const Sample sample(moduleWith(joined + "%p = phi i32 [1, %a]|%q = phi i32 [1, %entry]|%y = add i32 %y, %z|"
                                            "%z = add i32 1, 1"));
    EXPECT_EQ(sample.problems().size(), 4U);
    EXPECT_EQ(checkFunction(sample.snapshot(), sample.function()).size(), 4U);
}

TEST(Problems, ASlotOfEachRoundIsNotCertainlyOneForAll) {
    const Sample sample(moduleWith("br label %h|h:|" + forked + "%s = alloca i32|br label %h|b:|store i32 1, ptr %s"));
    EXPECT_EQ(nameOf(sample.problems().at(0).code), "not-dominated");
    EXPECT_FALSE(sample.problems().at(0).repairs.at(0).isCertain);
}

TEST(Problems, NamesOfTheLibraryAndOfLlvmHaveTheirOwnTypes) {
    const auto said = [](const std::string& body, const std::string& rest) {
        return Sample(moduleWith(body) + rest).problems().at(0).message;
    };
    EXPECT_THAT(said("call float @sqrt(float 4.0)", "declare float @sqrt(float)"), HasSubstr("takes 1 double"));
    EXPECT_THAT(said("load ptr, ptr @stderr", "@stderr = global ptr null"), HasSubstr("@stderr = external global ptr"));
    EXPECT_THAT(said("call i8 @llvm.umin.i8(i8 1, i32 2)", "declare i8 @llvm.umin.i8(i8, i32)"),
                HasSubstr("i8 (i8, i8), not i8 (i8, i32)"));
}

TEST(Problems, ThePathSkipsTheDefinition) {
    const Sample sample(moduleWith("br i1 %c, label %a, label %long|a:|%v = add i32 1, 1|br label %b|long:|"
                                   "br label %way|way:|br label %b|b:|%y = add i32 %v, 1"));
    const Diagnostic& problem = sample.problems().at(0);
    EXPECT_THAT(problem.path, testing::ElementsAre(sample.block("entry"), sample.block("long"), sample.block("way"),
                                                   sample.block("b")));
    EXPECT_THAT(problem.message, HasSubstr("%entry → %long → %way → %b"));
    EXPECT_EQ(problem.related.at(0).subject, sample.value("v"));
}

TEST(Problems, OtherComplaintsGetAPlaceAndASentence) {
    const Sample sample(moduleWith("%v = load atomic i7, ptr @table seq_cst, align 1"));
    EXPECT_EQ(sample.problems().at(0).subject, sample.value("v"));
    EXPECT_THAT(sample.problems().at(0).message, HasSubstr("LLVM does not accept %v: atomic"));
}

TEST(Problems, AComplaintThatNamesNothingIsTiedToItsFunction) {
    const Sample sample(moduleWith("br label %b|b:|%t = phi token [none, %entry]"));
    EXPECT_EQ(sample.problems().at(0).subject, sample.functionId());
}

TEST(Problems, EveryRepairOfAnOpenBlockFinishesIt) {
    Sample sample(moduleWith(forked + "unreachable, !irloom.open !{}|b:"));
    const Diagnostic problem = sample.problems().at(0);
    ASSERT_EQ(problem.repairs.size(), 4U);
    for (const Repair& repair : problem.repairs) {
        sample.must(repair.edit.value());
        for (const Diagnostic& left : sample.problems())
            EXPECT_FALSE(left.code == problem.code && left.subject == problem.subject) << repair.title;
        sample.undo();
    }
}

TEST(Problems, CorrectCodeGetsNoWarning) {
    const std::string backFromTheEnd =
        "%end = getelementptr [4 x i32], ptr @table, i64 1|%p = getelementptr i32, ptr %end, i64 -1|load i32, ptr %p";
    const std::string restoredStack = "br label %a|a:|%top = call ptr @llvm.stacksave.p0()|%s = alloca i32, i32 %x|"
                                      "call void @llvm.stackrestore.p0(ptr %top)|br i1 %c, label %a, label %b|b:";
    for (const std::string& body : std::vector<std::string>{
             callPrintf + "(ptr @mixed, i32 3, i64 1, ptr @open, i32 65, i64 2)", "call i32 (i32, ...) @old(i32 1)",
             backFromTheEnd, "%p = getelementptr i32, ptr @elsewhere, i64 9|load i32, ptr %p", restoredStack,
             "ret ptr null|dead:|%ring = getelementptr i8, ptr %ring, i64 1|load i8, ptr %ring"})
        EXPECT_TRUE(Sample(moduleWith(body)).problems().empty()) << body;
}

TEST(Verifying, ACallThatWouldCrashTheVerifierIsAnError) {
    const Sample sample("declare i32 @__CxxFrameHandler3(...)\ndefine void @f() personality ptr @__CxxFrameHandler3 {\n"
                        "entry:\n  ret void\nlost:\n  %p = call ptr @llvm.objc.retain(ptr null)\n  ret void\n}\n");
    ASSERT_TRUE(hasErrors(sample.problems()));
    EXPECT_EQ(sample.problems().front().subject, sample.value("p"));
}

TEST(Verifying, ARelocationNeedsACollectorThatLlvmKnows) {
    const auto withCollector = [](const std::string& name) {
        return "declare void @g()\ndefine void @f(ptr addrspace(1) %p) gc \"" + name +
               "\" {\n"
               "  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr "
               "elementtype(void ()) @g, i32 0, i32 0, i32 0, i32 0) [ \"gc-live\"(ptr addrspace(1) %p) ]\n"
               "  %q = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 0)\n  ret void\n}\n"
               "declare token @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)\n";
    };
    EXPECT_FALSE(hasErrors(Sample(withCollector("statepoint-example")).problems()));
    EXPECT_TRUE(hasErrors(Sample(withCollector("mine")).problems()));
}

TEST(Verifying, AChangeToAGlobalRechecksTheFunctionsThatUseIt) {
    Sample sample("@s = constant [1 x i8] c\"a\"\ndeclare i32 @puts(ptr)\n"
                  "define void @f() {\nentry:\n  %n = call i32 @puts(ptr @s)\n  ret void\n}\n");
    sample.must(Rename{sample.snapshot().idOf(sample.snapshot().module().getNamedValue("s")), "letter"});
    ASSERT_EQ(sample.problems().size(), 1U);
    EXPECT_THAT(sample.problems().front().message, testing::HasSubstr("@letter has none"));
    sample.must(Rename{sample.snapshot().idOf(sample.snapshot().module().getNamedValue("puts")), "mine"});
    EXPECT_TRUE(sample.problems().empty());
}

} // namespace
} // namespace irloom
