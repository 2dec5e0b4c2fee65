#include "tests/cli/CliFixture.h"

#include <QTest>

namespace irloom {
namespace {

using testing::StartsWith;

class RunCommand : public CliFixture {
protected:
    RunCommand() {
        write("a.ll", R"(define i32 @first(ptr %items, i32 %plus) {
              %item = load i32, ptr %items
              %sum = add i32 %item, %plus
              ret i32 %sum
            }
            declare i32 @getchar()
            declare i32 @putchar(i32)
            define i32 @main(i32 %argc, ptr %argv) {
              %byte = call i32 @getchar()
              call i32 @putchar(i32 %byte)
              ret i32 %argc
            }
            @format = constant [3 x i8] c"%d\00"
            declare i32 @getpid()
            declare i32 @dprintf(i32, ptr, ...)
            define void @spin() {
              %process = call i32 @getpid()
              call i32 (i32, ptr, ...) @dprintf(i32 1, ptr @format, i32 %process)
              br label %again
            again:
              br label %again
            })");
    }
};

TEST_F(RunCommand, MainHasTheRealStreamsAndGivesTheStatus) {
    const Finished finished = irloom({"run", "a.ll", "--", "--json", "[1,2]"}, "\xff");
    EXPECT_EQ(finished.out, "\xff");
    EXPECT_EQ(finished.err, "");
    EXPECT_EQ(finished.status, 3);
}

TEST_F(RunCommand, AFunctionsResultIsPrintedWithItsType) {
    const Finished finished = irloom({"run", "a.ll", "--function", "@first", "--", "[5,6]", "-7"});
    EXPECT_EQ(finished.out, "i32 -2\n");
    EXPECT_EQ(finished.status, 0);
}

TEST_F(RunCommand, FailuresHaveStatusesOfTheirOwn) {
    const Finished crash = irloom({"run", "a.ll", "--function", "first", "--", "null", "0"});
    EXPECT_EQ(crash.status, 125);
    EXPECT_THAT(crash.err, StartsWith("a.ll:2:15: error: A null pointer was used (SIGSEGV"));
    EXPECT_EQ(irloom({"run", "a.ll", "--function", "spin", "--timeout", "0.1"}).status, 124);
    EXPECT_EQ(irloom({"run", "absent.ll"}).status, 125);
}

TEST_F(RunCommand, JsonHoldsTheOutputAndTheStatus) {
    const Finished finished = irloom({"run", "--json", "a.ll"}, "\xff");
    EXPECT_EQ(finished.status, 0);
    const QJsonObject json = finished.json();
    EXPECT_EQ(json["outcome"], "returned");
    EXPECT_EQ(json["type"], "i32");
    EXPECT_EQ(json["value"], "1");
    EXPECT_EQ(json["exit"], 1);
    EXPECT_EQ(json["stdout"], QString(QChar::ReplacementCharacter));
    EXPECT_TRUE(json["line"].isNull());
}

TEST_F(RunCommand, JsonTellsOfACrash) {
    const Finished finished = irloom({"run", "--json", "a.ll", "--function", "first", "--", "null", "0"});
    EXPECT_EQ(finished.status, 1);
    EXPECT_EQ(finished.json()["outcome"], "crashed");
    EXPECT_EQ(finished.json()["type"], "i32");
    EXPECT_EQ(finished.json()["line"], 2);
    EXPECT_TRUE(finished.json()["value"].isNull());
}

TEST_F(RunCommand, TheWorkerDiesWithIrloom) {
    QProcess process;
    start(process, IRLOOM_PROGRAM, {"run", "a.ll", "--function", "spin", "--timeout", "0"});
    ASSERT_TRUE(process.waitForReadyRead());
    const QString status = "/proc/" + process.readAllStandardOutput() + "/status";
    const auto workerIsGone = [&] {
        QFile file(status);
        return !file.open(QIODevice::ReadOnly) || file.readAll().contains("(zombie)");
    };
    ASSERT_FALSE(workerIsGone());
    process.kill();
    process.waitForFinished();
    EXPECT_TRUE(QTest::qWaitFor(workerIsGone, 30'000));
}

} // namespace
} // namespace irloom
