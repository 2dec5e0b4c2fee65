#include "tests/codegen/RunFixture.h"

namespace irloom {
namespace {

using namespace std::chrono_literals;

using Ending = RunFixture;

MATCHER_P3(Ends, outcome, line, words, "") {
    *result_listener << nameOf(arg.outcome) << " at line " << arg.location.line << ": " << arg.message;
    return arg.outcome == outcome && std::cmp_equal(arg.location.line, line) &&
           arg.message.find(words) != std::string::npos;
}

/// Prints a line and half of one, ignores the request to terminate if asked to, and loops for ever.
constexpr const char* endless = R"(
    @text = constant [8 x i8] c"one\0Atwo\00"
    declare i32 @printf(ptr, ...)
    declare ptr @signal(i32, i64)
    define void @f() {
      call i32 (ptr, ...) @printf(ptr @text)
      br label %again
    again:
      br label %again
    }
    define void @stubborn() {
      call ptr @signal(i32 15, i64 1)
      call void @f()
      ret void
    })";

TEST_F(Ending, ACrashNamesTheSignalAndTheInstruction) {
    const std::string source = R"(define i32 @f(ptr %p, ptr %q, i32 %n) {
          %a = load i32, ptr %p
          %b = load i32, ptr %q
          %sum = add i32 %a, %b
          %r = sdiv i32 %sum, %n
          store i32 %r, ptr %p
          ret i32 %r
        })";
    EXPECT_THAT(call(source, {"null", "[1]", "1"}), Ends(Outcome::Crashed, 2, "null pointer was used (SIGSEGV"));
    EXPECT_THAT(call(source, {"[1]", "null", "1"}), Ends(Outcome::Crashed, 3, "SIGSEGV"));
#ifdef __x86_64__
    EXPECT_THAT(call(source, {"[1]", "[1]", "0"}), Ends(Outcome::Crashed, 5, "SIGFPE"));
#endif
}

TEST_F(Ending, ACrashInTheCLibraryPointsAtTheCallAndKeepsTheOutput) {
    EXPECT_THAT(call(R"(declare i64 @strlen(ptr)
        declare i32 @putchar(i32)
        define i64 @f() {
          call i32 @putchar(i32 65)
          %length = tail call i64 @strlen(ptr null)
          ret i64 %length
        })"),
                Ends(Outcome::Crashed, 5, "SIGSEGV"));
    EXPECT_EQ(output, "A");
}

TEST_F(Ending, OtherFaultsAreToldApart) {
    EXPECT_THAT(call("define void @f() {\n call void @f()\n ret void }"),
                Ends(Outcome::Crashed, 2, "stack overflowed"));
    EXPECT_THAT(call("declare void @abort() define void @f() {\n call void @abort()\n unreachable }"),
                Ends(Outcome::Crashed, 2, "SIGABRT"));
    EXPECT_THAT(call("@c = constant i8 0 define void @f() {\n store i8 1, ptr @c\n ret void }"),
                Ends(Outcome::Crashed, 2, "may not be used in this way"));
    EXPECT_THAT(call("define void @f() {\n unreachable }"), Ends(Outcome::Crashed, 2, "'unreachable'"));
    EXPECT_THAT(call("define i32 @f() {\n %q = udiv i32 1, 0\n ret i32 %q }"), Ends(Outcome::Crashed, 2, "by zero"));
}

TEST_F(Ending, UnfinishedCodeStopsOnlyTheRunThatReachesIt) {
    const std::string source = R"(define i32 @f(i32 %way) {
          switch i32 %way, label %done [ i32 1, label %open  i32 2, label %holed ]
        open:
          unreachable, !irloom.open !{}
        holed:
          %sum = add i32 %way, poison, !irloom.hole !{}
          br label %done
        done:
          ret i32 9
        })";
    EXPECT_EQ(call(source, {"0"}).value, "9");
    EXPECT_THAT(call(source, {"1"}), Ends(Outcome::Unfinished, 4, "block %open"));
    EXPECT_THAT(call(source, {"2"}), Ends(Outcome::Unfinished, 6, "%sum"));
}

TEST_F(Ending, AnEndlessLoopTimesOutByEitherClock) {
    for (const Clock clock : {Clock::Wall, Clock::Processor})
        EXPECT_THAT(run({.source = endless, .function = "f", .timeout = 200ms, .clock = clock}),
                    Ends(Outcome::Timeout, 0, "0.2 s"));
}

TEST_F(Ending, OutputStreamsAndStopWorksOnAProgramThatIgnoresIt) {
    runner.start({.source = endless, .function = "stubborn", .timeout = noTimeLimit, .streamsLines = true}, {});
    ASSERT_TRUE(eventually([&] { return output == "one\n"; }));
    runner.stop();
    EXPECT_EQ(finished().outcome, Outcome::Stopped);
}

TEST_F(Ending, StopWorksBeforeTheProgramHasBegun) {
    runner.start({.source = endless, .function = "f", .timeout = noTimeLimit}, {});
    runner.stop();
    EXPECT_EQ(finished().outcome, Outcome::Stopped);
}

TEST_F(Ending, OutputBeyondTheLimitIsDropped) {
    int cuts = 0;
    QObject::connect(&runner, &Runner::outputCut, [&] { ++cuts; });
    const RunResult result = run({R"(
        @format = constant [9 x i8] c"%900000d\00"
        declare i32 @printf(ptr, ...)
        define i32 @main() { call i32 (ptr, ...) @printf(ptr @format, i32 1) ret i32 5 })"},
                                 {.limits = {.outputBytes = 1000}});
    EXPECT_EQ(result.exitStatus, 5);
    EXPECT_EQ(output.size(), 1000U);
    EXPECT_EQ(cuts, 1);
}

TEST_F(Ending, MemoryBeyondTheLimitIsNotGiven) {
    const RunJob job{"declare ptr @malloc(i64) define ptr @f() { %p = call ptr @malloc(i64 600000000) ret ptr %p }",
                     "f"};
    EXPECT_THAT(run(job).value.value_or(""), testing::StartsWith("0x"));
    EXPECT_EQ(run(job, {.limits = {.memoryBytes = 500'000'000}}).value, "null");
}

} // namespace
} // namespace irloom
