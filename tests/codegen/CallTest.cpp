#include "model/core/Refusal.h"
#include "tests/codegen/RunFixture.h"

namespace irloom {
namespace {

using testing::HasSubstr;

class Call : public RunFixture {
protected:
    /// What comes back from a function that returns its argument: the value, or the reason for refusing it.
    std::string echo(const std::string& type, const std::string& argument) {
        const RunResult result = call(sentence("define {0} @f({0} %x) {{ ret {0} %x }", type), {argument});
        return result.value.value_or(result.message);
    }
};

TEST_F(Call, PassesIntegersOfAnyWidth) {
    EXPECT_EQ(echo("i1", "true"), "true");
    EXPECT_EQ(echo("i7", "-64"), "-64");
    EXPECT_EQ(echo("i8", "255"), "-1");
    EXPECT_EQ(echo("i32", "i32 0x10"), "16");
    EXPECT_EQ(echo("i300", "-1" + std::string(80, '0')), "-1" + std::string(80, '0'));
}

TEST_F(Call, ShowsFloatsAsTheShortestDecimalThatReadsBack) {
    for (const char* type : {"half", "float", "double", "fp128"})
        EXPECT_EQ(echo(type, "0.1"), "0.1") << type;
    EXPECT_EQ(echo("double", "0.30000000000000004"), "0.30000000000000004");
    EXPECT_EQ(echo("double", "-inf"), "-inf");
    EXPECT_EQ(echo("float", "nan"), "nan");
}

TEST_F(Call, PassesVectorsAndAggregates) {
    EXPECT_EQ(echo("<4 x i32>", "<1, -2, 3, 4>"), "<1, -2, 3, 4>");
    EXPECT_EQ(echo("<3 x i1>", "<true, false, true>"), "<true, false, true>");
    EXPECT_EQ(echo("{ i8, [2 x double], ptr }", "{1, [0.5, 2], null}"), "{ 1, [0.5, 2], null }");
}

TEST_F(Call, NamesTheArgumentThatIsWrong) {
    EXPECT_EQ(echo("i8", "300"), "Argument i8 %x: 300 does not fit in i8, which holds -128 to 255.");
    EXPECT_EQ(echo("double", " "), "Argument double %x: It needs a value.");
    EXPECT_THAT(echo("ptr", "hello"), HasSubstr("'hello' is not a pointer"));
    EXPECT_THAT(echo("ptr", "[1, two]"), HasSubstr("'two' is not an integer"));
    EXPECT_THAT(echo("<2 x i32>", "<1>"), HasSubstr("Write 2 values between < and >"));
    EXPECT_EQ(call("define void @f(i32) { ret void }").message, "@f takes 1 argument, but got 0.");
}

TEST_F(Call, PassesAStringForAPointer) {
    const RunResult result = call(R"(
        declare i32 @puts(ptr)
        define void @f(ptr %text) {
          store i8 74, ptr %text
          call i32 @puts(ptr %text)
          ret void
        })",
                                  {R"("hello\tx\21")"});
    EXPECT_EQ(output, "Jello\tx!\n");
    EXPECT_EQ(result.typedValue(), "void");
    ASSERT_EQ(result.changedArguments.size(), 1U);
    EXPECT_EQ(result.changedArguments[0].contents, R"("Jello\09x!")");
}

TEST_F(Call, PassesArraysAndShowsThoseThatChanged) {
    const RunResult result = call(R"(
        define double @f(ptr %to, ptr %from, ptr %floats) {
          %item = load i32, ptr %from
          %wide = sext i32 %item to i64
          %second = getelementptr i64, ptr %to, i32 1
          store i64 %wide, ptr %second
          %float = load double, ptr %floats
          ret double %float
        })",
                                  {"i64 [1, 2, 3]", "[-7]", "[2, 0.5]"});
    EXPECT_EQ(result.typedValue(), "double 2");
    ASSERT_EQ(result.changedArguments.size(), 1U);
    EXPECT_EQ(result.changedArguments[0].name, "%to");
    EXPECT_EQ(result.changedArguments[0].contents, "[1, -7, 3]");
}

TEST_F(Call, PassesAFunctionThatNothingElseReaches) {
    const RunResult result = call(R"(
        define internal i32 @seven() { ret i32 7 }
        define i32 @f(ptr %callback) {
          %r = call i32 %callback()
          ret i32 %r
        })",
                                  {"@seven"});
    EXPECT_EQ(result.value, "7");
}

TEST_F(Call, FindsAFunctionHoweverItIsSpelled) {
    const std::string source = R"(
        define private fastcc i32 @"a b"() { ret i32 1 }
        define i32 @0() { ret i32 2 }
        declare i32 @rand())";
    EXPECT_EQ(run({source, "a b"}).value, "1");
    EXPECT_EQ(run({source, "@\"a b\""}).value, "1");
    EXPECT_EQ(run({source, "@0"}).value, "2");
    EXPECT_EQ(run({source, "rand"}).message, "@rand is only declared: it has no body to run.");
    EXPECT_EQ(run({source}).message, "There is no function @main. The module defines @\"a b\", @0.");
}

TEST_F(Call, ResolvesLibmAndKaleidoscope) {
    const RunResult result = call(R"(
        declare double @putchard(double)
        declare double @printd(double)
        declare double @cbrt(double)
        define double @f(double %x) {
          %root = call double @cbrt(double %x)
          call double @putchard(double 42.0)
          %zero = call double @printd(double %root)
          ret double %zero
        })",
                                  {"8"});
    EXPECT_EQ(result.value, "0");
    EXPECT_EQ(output, "*2.000000\n");
}

TEST_F(Call, RunsAModuleForAnotherPlatform) {
    EXPECT_EQ(call(R"(
        target datalayout = "e-m:o-i64:64-i128:128-n32:64-S128"
        target triple = "arm64-apple-macosx14.0.0"
        define i32 @f() "target-cpu"="apple-m1" "probe-stack"="__chkstk_darwin" { ret i32 3 })")
                  .value,
              "3");
    EXPECT_EQ(errors, "");
}

TEST_F(Call, HasThreadLocalsAndWideAtomics) {
    EXPECT_EQ(call(R"(
        @local = thread_local global i128 5, align 16
        define i128 @f() {
          %old = atomicrmw add ptr @local, i128 2 seq_cst, align 8
          %new = load i128, ptr @local
          %r = sdiv i128 %new, %old
          ret i128 %r
        })")
                  .value,
              "1");
}

TEST_F(Call, MindsOnlyTheFaultsThatItCanReach) {
    const std::string source = R"(declare void @absent()
        @table = global ptr @needsAbsent
        define void @needsAbsent() {
          call void @absent()
          ret void
        }
        define i32 @invalid() {
          %a = add i32 %b, 1
          %b = add i32 1, 1
          ret i32 %a
        }
        define ptr @viaTable() { ret ptr @table }
        define ptr @viaAddress() { ret ptr @invalid }
        define i32 @f() { ret i32 1 })";
    EXPECT_EQ(call(source).value, "1");

    const RunResult missing = run({source, "viaTable"});
    EXPECT_EQ(missing.outcome, Outcome::Refused);
    EXPECT_EQ(missing.message, "Neither the module nor the C library defines @absent.");
    EXPECT_EQ(missing.location.line, 4U);

    const RunResult invalid = run({source, "viaAddress"});
    EXPECT_EQ(invalid.outcome, Outcome::Refused);
    EXPECT_EQ(invalid.location.line, 8U);
}

TEST_F(Call, RefusesWhatCannotBeCompiled) {
    const RunResult result = call(R"(define void @f() { call void asm sideeffect "no_such_opcode", ""() ret void })");
    EXPECT_EQ(result.outcome, Outcome::Refused);
    EXPECT_THAT(result.message, HasSubstr("no_such_opcode"));
}

} // namespace
} // namespace irloom
