#include "tests/cli/CliFixture.h"

#include <QDir>

namespace irloom {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

/// `body` begins on line 2.
QByteArray programWith(const QByteArray& body) {
    return "define i32 @main() {\n" + body + "\n}\ndeclare i32 @getchar()\ndeclare i32 @putchar(i32)\n";
}

const QByteArray quiet = programWith("ret i32 0");

const QByteArray copying = programWith(R"(br label %read
read:
  %c = call i32 @getchar()
  %end = icmp slt i32 %c, 0
  br i1 %end, label %done, label %write
write:
  call i32 @putchar(i32 %c)
  br label %read
done:
  ret i32 0)");

class TestCommand : public CliFixture {
protected:
    void SetUp() override { write("p.out", ""); }

    /// The first check that fails, as "check:line: message", or else "passed".
    std::string verdictOn(const QByteArray& program, const QStringList& options = {}) const {
        write("p.ll", program);
        const Finished result = irloom(QStringList{"test", "p.ll", "--json"} + options);
        EXPECT_EQ(result.status, result.json()["passed"].toBool() ? 0 : 1) << result.err;
        EXPECT_FALSE(result.json().contains("score"));
        for (const QJsonValue check : result.json()["checks"].toArray()) {
            if (!check["passed"].toBool())
                return (check["check"].toString() + ":" + QString::number(check["line"].toInt()) + ": " +
                        check["message"].toString())
                    .toStdString();
        }
        return result.status == 0 ? "passed" : result.err;
    }
};

TEST_F(TestCommand, SaysWhatKindOfFailureAndWhere) {
    EXPECT_EQ(verdictOn(quiet), "passed");
    EXPECT_THAT(verdictOn(programWith("ret i32 %none")), StartsWith("valid:2: Invalid IR: "));
    EXPECT_THAT(verdictOn(programWith("%c = add i32 0, 0\n%q = sdiv i32 1, %c\nret i32 0")),
                StartsWith("ends:3: Undefined behaviour: this divides"));
    EXPECT_THAT(verdictOn(programWith("br label %l\nl:\nbr label %l")), StartsWith("ends:4: Out of steps: "));
    EXPECT_THAT(verdictOn(programWith("call i32 @putchar(i32 65)\nret i32 0")),
                StartsWith("output:2: Wrong output: Line 1 of the output is \"A\""));
    EXPECT_EQ(verdictOn(programWith("ret i32 3")), "exit:0: Wrong exit status: 3, expected 0.");
    EXPECT_THAT(verdictOn(""), AllOf(StartsWith("valid:0: Cannot be run: "), HasSubstr("main")));
}

TEST_F(TestCommand, WrongOutputIsAtTheCallThatWroteItsFirstWrongByte) {
    write("p.out", "AB\r\n");
    write("runtime.ll",
          "declare i32 @putchar(i32)\ndefine void @emit(i32 %c) {\ncall i32 @putchar(i32 %c)\nret void\n}");
    const auto verdictFor = [this](const QByteArray& calls) {
        return verdictOn(programWith(calls + "\nret i32 0") +
                             "@a = constant i8 65\ndeclare void @emit(i32)\ndeclare i64 @write(i32, ptr, i64)\n",
                         {"--with", "runtime.ll"});
    };
    const QByteArray right = "call i32 @putchar(i32 65)\ncall void @emit(i32 66)\n";
    EXPECT_EQ(verdictFor(right + "call i32 @putchar(i32 10)"), "passed");
    EXPECT_THAT(verdictFor(right + "call void @emit(i32 67)\ncall i32 @putchar(i32 68)"), StartsWith("output:4: "));
    EXPECT_THAT(verdictFor("call i64 @write(i32 2, ptr @a, i64 1)\ncall i64 @write(i32 1, ptr @a, i64 1)\n" + right),
                StartsWith("output:4: "));
    // Too short, and then overtaken by a write that no buffer holds back.
    EXPECT_THAT(verdictFor(right), StartsWith("output:0: "));
    EXPECT_THAT(verdictFor(right + "call i64 @write(i32 1, ptr @a, i64 1)"), StartsWith("output:0: "));
}

TEST_F(TestCommand, WhatLlvmWouldRefuseIsInvalidEvenIfItCouldRun) {
    EXPECT_THAT(verdictOn("define i32 @unused() {\n%a = add i32 %b, 1\n%b = add i32 1, 1\nret i32 %a\n}\n" + quiet),
                StartsWith("valid:2: Invalid IR: "));
    EXPECT_THAT(verdictOn(programWith("%2 = add i32 0, 0\n%1 = add i32 0, 0\nret i32 %1")),
                StartsWith("valid:3: Invalid IR: "));
    EXPECT_THAT(verdictOn(programWith("%r = call i32 @abs(i32 0)\nret i32 %r")), StartsWith("valid:2: Invalid IR: "));
    EXPECT_THAT(verdictOn(programWith("br label %next\nnext:\n%a = add i32 0, 0")), StartsWith("valid:"));
    EXPECT_EQ(verdictOn(programWith("%p = alloca i32\nstore i32 0, i32* %p\n%r = load i32, i32* %p\nret i32 %r")),
              "passed");
}

TEST_F(TestCommand, FilesSavedOnWindowsCompareEqual) {
    const QByteArray mark = "\xEF\xBB\xBF";
    write("p.in", "a\nb\n");
    write("p.out", mark + "a\r\nb\r\n");
    write("p.exit", mark + "0\r\n");
    EXPECT_EQ(verdictOn(copying), "passed");
    EXPECT_EQ(verdictOn(mark + QByteArray(copying).replace("\n", "\r\n")), "passed");
    write("p.out", QByteArray("\xFF\xFE"
                              "a\0\r\0\n\0"
                              "b\0\r\0\n\0",
                              14));
    EXPECT_EQ(verdictOn(copying), "passed");
    write("p.in", mark + "a\r\nb\r\n");
    write("p.out", "a\nb\n");
    EXPECT_EQ(verdictOn(copying), "passed");
    write("p.out", "a\nb");
    EXPECT_THAT(verdictOn(copying), StartsWith("output:"));
}

TEST_F(TestCommand, AProgramMayPrintTheCarriageReturnThatIsExpected) {
    const QByteArray program = programWith("call i32 @putchar(i32 13)\ncall i32 @putchar(i32 10)\nret i32 0");
    write("p.out", "\r\n");
    EXPECT_EQ(verdictOn(program), "passed");
    write("p.out", "\n");
    EXPECT_THAT(verdictOn(program), StartsWith("output:"));
}

TEST_F(TestCommand, ComparesTheExitStatus) {
    write("p.exit", "255\n");
    EXPECT_EQ(verdictOn(programWith("ret i32 -1")), "passed");
    EXPECT_EQ(verdictOn(programWith("call void @exit(i32 255)\nunreachable") + "declare void @exit(i32)\n"), "passed");
    for (const char* written : {"256", "zero", ""}) {
        write("p.exit", written);
        EXPECT_THAT(verdictOn(quiet),
                    AllOf(StartsWith("test:"), EndsWith("p.exit must hold one number from 0 to 255.")));
    }
}

TEST_F(TestCommand, AMissingTestIsNoPass) {
    QDir(path("")).mkdir("tests");
    EXPECT_THAT(verdictOn(quiet, {"--expected", "tests"}), StartsWith("test:0: There is no tests/p.out."));
    const Finished result = irloom({"test", "p.ll", "--expected", "nowhere"});
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr("nowhere: error: There is no such folder"));
}

TEST_F(TestCommand, OnlyWhatTheUserNamesIsLinked) {
    write("runtime.ll", "define i32 @share(i32 %n) {\n%q = sdiv i32 0, %n\nret i32 %q\n}\n");
    const auto calling = [](const QByteArray& argument) {
        return "; irloom: link runtime.ll\ndeclare i32 @share(i32)\n" +
               programWith("%r = call i32 @share(i32 " + argument + ")\nret i32 %r");
    };
    EXPECT_THAT(verdictOn(calling("1")), AllOf(StartsWith("valid:"), HasSubstr("@share")));
    EXPECT_EQ(verdictOn(calling("1"), {"--with", "runtime.ll"}), "passed");
    EXPECT_THAT(verdictOn(calling("0"), {"--with", "runtime.ll"}),
                AllOf(StartsWith("ends:4: Undefined behaviour"), EndsWith("That is in runtime.ll, at line 2.")));
    EXPECT_EQ(irloom({"test", "p.ll", "--with", "none.ll"}).status, 2);
}

TEST_F(TestCommand, AProgramForAnotherMachineTakesARuntimeThatMeansTheSameThere) {
    write("p.out", "7\n");
    const auto verdictFor = [this](const QByteArray& triple, const QByteArray& statement) {
        write("runtime.c", "#include <stdio.h>\n#include <stdlib.h>\nvoid show(int n) { " + statement + "; }\n");
        return verdictOn("target triple = \"" + triple + "\"\ndeclare void @show(i32)\n" +
                             programWith("call void @show(i32 7)\nret i32 0"),
                         {"--with", "runtime.c"});
    };
    const QByteArray mac = "arm64-apple-macosx14.0.0";
    const QByteArray windows = "x86_64-pc-windows-msvc";
    for (const QByteArray& triple : {mac, windows})
        EXPECT_EQ(verdictFor(triple, R"(fprintf(stdout, "%d\n", n))"), "passed");
    const QByteArray printsLong = R"(printf("%ld\n", (long)n))";
    EXPECT_EQ(verdictFor(mac, printsLong), "passed");
    EXPECT_THAT(verdictFor(windows, printsLong),
                AllOf(StartsWith("valid:0: Cannot be run: "), HasSubstr("a format of @printf")));
    EXPECT_THAT(verdictFor(windows, R"(printf("%d\n", (int)atol("7")))"),
                HasSubstr("@atol is not known to be the same"));
}

TEST_F(TestCommand, NamesTheTestsThatGotNoProgram) {
    write("p.ll", quiet);
    EXPECT_EQ(irloom({"test", "p.ll", "--expected", "."}).err, "");
    write("hard.out", "");
    EXPECT_EQ(irloom({"test", "p.ll", "--expected", "."}).err, "Not counted, with no program given: 1 test (hard).\n");
}

TEST_F(TestCommand, ABadFileDoesNotStopTheRest) {
    write("p.ll", quiet);
    write("=junk.ll", QByteArray("\0\1\2", 3));
    const QStringList command{"test", "none.ll", "=junk.ll", "p.ll"};
    const Finished table = irloom(command);
    EXPECT_EQ(table.status, 1);
    EXPECT_THAT(table.out, AllOf(HasSubstr("Cannot open the file"), HasSubstr("p.ll      passed  5 of 5\n"),
                                 EndsWith("1 of 3 passed.\n"), Not(HasSubstr("SCORE"))));
    EXPECT_THAT(irloom(command + QStringList{"--csv"}).out,
                AllOf(StartsWith(R"("file","passed","met","checks","valid","test","ends","output","exit","reason")"
                                 "\n\"none.ll\",\"false\""),
                      HasSubstr("\n\"'=junk.ll\",\"false\""), HasSubstr("\n\"p.ll\",\"true\"")));
}

} // namespace
} // namespace irloom
