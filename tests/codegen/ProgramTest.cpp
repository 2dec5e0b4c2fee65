#include "tests/codegen/RunFixture.h"

namespace irloom {
namespace {

using ProgramRun = RunFixture;

TEST_F(ProgramRun, GetsItsCommandLineAndGivesAStatus) {
    const RunResult result = run({.source = R"(
        declare i32 @puts(ptr)
        define i64 @main(i64 %argc, ptr %argv) {
          %slot = getelementptr ptr, ptr %argv, i32 2
          %word = load ptr, ptr %slot
          call i32 @puts(ptr %word)
          %status = add i64 %argc, 256
          ret i64 %status
        })",
                                  .arguments = {"one", "two words"}});
    EXPECT_EQ(output, "two words\n");
    EXPECT_EQ(result.value, "259");
    EXPECT_EQ(result.exitStatus, 3);
}

TEST_F(ProgramRun, ReadsItsInputToTheEnd) {
    const RunResult result = run({R"(
        declare i32 @getchar()
        define i32 @main() {
        entry:
          br label %loop
        loop:
          %count = phi i32 [ 0, %entry ], [ %next, %loop ]
          %byte = call i32 @getchar()
          %next = add i32 %count, 1
          %more = icmp sge i32 %byte, 0
          br i1 %more, label %loop, label %done
        done:
          ret i32 %count
        })"},
                                 {.input = std::string(300'000, 'x')});
    EXPECT_EQ(result.value, "300000");
}

TEST_F(ProgramRun, RunsConstructorsHandlersAndDestructorsAroundExit) {
    const RunResult result = run({R"(
        @llvm.global_ctors = appending global [2 x { i32, ptr, ptr }]
          [{ i32, ptr, ptr } { i32 9, ptr @b, ptr null }, { i32, ptr, ptr } { i32 1, ptr @a, ptr null }]
        @llvm.global_dtors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @d, ptr null }]
        declare i32 @putchar(i32)
        declare i32 @atexit(ptr)
        declare void @exit(i32)
        define internal void @a() { call i32 @putchar(i32 97) ret void }
        define internal void @b() { call i32 @putchar(i32 98) ret void }
        define internal void @c() { call i32 @putchar(i32 99) ret void }
        define internal void @d() { call i32 @putchar(i32 100) ret void }
        define i32 @main() {
          call i32 @atexit(ptr @c)
          call void @exit(i32 -1)
          unreachable
        })"});
    EXPECT_EQ(output, "abcd");
    EXPECT_TRUE(result.calledExit());
    EXPECT_EQ(result.exitStatus, 255);
}

TEST_F(ProgramRun, MayLeaveWithoutCleaningUp) {
    const RunResult result =
        run({"declare void @_exit(i32) define i32 @main() { call void @_exit(i32 4) unreachable }"});
    EXPECT_EQ(result.outcome, Outcome::Returned);
    EXPECT_EQ(result.exitStatus, 4);
}

TEST_F(ProgramRun, IsNotAnsweredForByItsChild) {
    const RunResult result = run({R"(
        declare i32 @fork()
        declare i32 @wait(ptr)
        define i32 @main() {
          %child = call i32 @fork()
          call i32 @wait(ptr null)
          %isChild = icmp eq i32 %child, 0
          %status = select i1 %isChild, i32 1, i32 2
          ret i32 %status
        })"});
    EXPECT_EQ(result.exitStatus, 2);
}

TEST_F(ProgramRun, WritesToStandardErrorThroughTheCLibrarysVariable) {
    run({R"(
        @stderr = external dso_local global ptr
        declare dso_local i32 @fputc(i32, ptr)
        define i32 @main() {
          %file = load ptr, ptr @stderr
          call i32 @fputc(i32 33, ptr %file)
          ret i32 0
        })"});
    EXPECT_EQ(errors, "!");
    EXPECT_EQ(output, "");
}

TEST_F(ProgramRun, CatchesItsExceptions) {
    const RunResult result = run({R"(
        @_ZTIi = external constant ptr
        declare ptr @__cxa_allocate_exception(i64)
        declare void @__cxa_throw(ptr, ptr, ptr)
        declare i32 @__gxx_personality_v0(...)
        define i32 @main() personality ptr @__gxx_personality_v0 {
          %thrown = call ptr @__cxa_allocate_exception(i64 4)
          invoke void @__cxa_throw(ptr %thrown, ptr @_ZTIi, ptr null) to label %never unwind label %caught
        never:
          unreachable
        caught:
          %pad = landingpad { ptr, i32 } catch ptr null
          ret i32 6
        })"});
    EXPECT_EQ(result.exitStatus, 6) << result.message;
}

} // namespace
} // namespace irloom
