#include "tests/cli/CliFixture.h"

#include <QJsonDocument>

#include <sys/stat.h>

namespace irloom {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

QByteArray function(const QByteArray& body) {
    return "define i32 @f(i32 %x) {\n" + body + "\n}\n";
}

const QByteArray doubling = function("%r = add i32 %x, %x\nret i32 %r");

class Grade : public CliFixture {
protected:
    void set(const QByteArrayList& directives) const {
        write("exercise.ll", "; irloom: " + directives.join("\n; irloom: ") + "\ndeclare i32 @f(i32)\n");
    }

    /// The messages of the checks that the solution fails.
    std::vector<std::string> failuresOf(const QByteArray& solution) const {
        write("s.ll", solution);
        const Finished result = irloom({"grade", "exercise.ll", "s.ll", "--json"});
        std::vector<std::string> failures;
        for (const QJsonValue check : result.json()["checks"].toArray()) {
            if (!check["passed"].toBool())
                failures.push_back(check["message"].toString().toStdString());
        }
        EXPECT_EQ(result.json()["passed"], failures.empty()) << result.err;
        EXPECT_EQ(result.status, failures.empty() ? 0 : 1);
        return failures;
    }
};

TEST_F(Grade, OnlyTheExercisesChecksCount) {
    set({"expect @f(2) = 4"});
    EXPECT_THAT(failuresOf("; irloom: forbid add\n" + doubling), IsEmpty());
    EXPECT_THAT(failuresOf("; irloom: expect @f(2) = 2\n" + function("ret i32 %x")),
                ElementsAre("@f(2) = 2, expected 4"));
}

TEST_F(Grade, ACallMustReturnItsResultByTheRules) {
    set({"expect @f(2) = 0"});
    EXPECT_THAT(failuresOf("declare void @exit(i32)\n" + function("call void @exit(i32 0)\nunreachable")),
                ElementsAre(HasSubstr("exited")));
    EXPECT_THAT(failuresOf(function("%r = udiv i32 0, 0\nret i32 0")), ElementsAre(HasSubstr("zero")));
    EXPECT_THAT(failuresOf(function("ret i32 poison")), ElementsAre(HasSubstr("poison")));
    EXPECT_THAT(failuresOf("define i1 @f(i32 %x) {\nret i1 0\n}"), ElementsAre(HasSubstr("has the type i1 (i32)")));
    EXPECT_THAT(failuresOf(""), ElementsAre(HasSubstr("no function @f")));
}

TEST_F(Grade, EndlessOutputTimesOutAndIsNotShown) {
    set({"expect @f(2) = 4"});
    EXPECT_THAT(
        failuresOf("declare i32 @putchar(i32)\n" + function("br label %l\nl:\ncall i32 @putchar(i32 65)\nbr label %l")),
        ElementsAre(HasSubstr("did not end")));
}

TEST_F(Grade, ASubmissionCannotTouchFiles) {
    set({"expect @f(2) = 4"});
    write("keep", "kept");
    EXPECT_THAT(failuresOf("@p = constant [5 x i8] c\"keep\\00\"\ndeclare i32 @unlink(ptr)\n" +
                           function("call i32 @unlink(ptr @p)\nret i32 4")),
                ElementsAre(HasSubstr("cannot touch this machine's files")));
    EXPECT_EQ(read("keep"), "kept");
}

TEST_F(Grade, AllOfTheModuleMustBeValidAndFinished) {
    set({"expect @f(2) = 4"});
    EXPECT_THAT(failuresOf(doubling + "define void @g() {\nunreachable, !irloom.open !{}\n}"),
                ElementsAre(HasSubstr("unfinished")));
    EXPECT_EQ(failuresOf(doubling + "define i32 @g() {\n%a = add i32 %a, 1\nret i32 %a\n}").size(), 1U);
}

TEST_F(Grade, AForbiddenOpcodeIsFoundWhereverItHides) {
    set({"expect @f(2) = 4", "forbid mul ptrtoint"});
    const QByteArray multiplying = "(i32 %x) {\n%r = mul i32 %x, 2\nret i32 %r\n}\n";
    EXPECT_THAT(failuresOf("define i32 @g" + multiplying + function("%r = call i32 @g(i32 %x)\nret i32 %r")),
                ElementsAre(StartsWith("@g uses mul")));
    EXPECT_THAT(failuresOf("@g = global i64 ptrtoint (ptr @f to i64)\n" + doubling),
                ElementsAre(HasSubstr("constant expression uses ptrtoint")));
    EXPECT_THAT(failuresOf("define i32 @main" + multiplying + function("%r = call i32 @main(i32 %x)\nret i32 %r")),
                ElementsAre(StartsWith("@main uses mul")));
    EXPECT_THAT(failuresOf("define i32 @main" + multiplying + doubling), IsEmpty());
}

TEST_F(Grade, ARequiredOpcodeMustMakeADifference) {
    set({"expect @f(2) = 4", "require shl"});
    const QByteArray shifting = "%r = shl i32 %x, 1\nret i32 %r";
    EXPECT_THAT(failuresOf(function(shifting)), IsEmpty());
    EXPECT_THAT(failuresOf(doubling), ElementsAre(HasSubstr("There is no shl")));
    for (const QByteArray& idle : QByteArrayList{
             function("%r = shl i32 %x, 1\n%s = add i32 %r, 1\nret i32 4"), function("ret i32 4\nb:\n" + shifting),
             function("br i1 true, label %a, label %b\na:\nret i32 4\nb:\n" + shifting),
             doubling + "define i32 @g(i32 %x) {\n" + shifting + "\n}"})
        EXPECT_THAT(failuresOf(idle), ElementsAre(HasSubstr("makes no difference"))) << idle.data();
    set({"require phi"});
    EXPECT_THAT(failuresOf(function("e:\nbr label %b\nb:\n%r = phi i32 [ %x, %e ]\nret i32 %r")),
                ElementsAre(HasSubstr("makes no difference")));
}

TEST_F(Grade, ALoopIncludesWhatItCallsAndRecursion) {
    set({"forbid mul in loops"});
    const QByteArray helper = "define i32 @g(i32 %x) {\n%r = mul i32 %x, 2\nret i32 %r\n}\n";
    const QByteArray call = "%r = call i32 @g(i32 %x)\n";
    EXPECT_THAT(failuresOf(helper + function(call + "br label %l\nl:\nbr label %l")), IsEmpty());
    EXPECT_THAT(failuresOf(helper + function("br label %l\nl:\n" + call + "br label %l")),
                ElementsAre(HasSubstr("mul in a loop")));
    EXPECT_THAT(failuresOf(helper + function(call + "%s = call i32 @f(i32 %r)\nret i32 %s")),
                ElementsAre(HasSubstr("mul in a loop")));
}

TEST_F(Grade, AMistakeInTheExerciseIsAnErrorAtItsLine) {
    write("s.ll", doubling);
    for (const char* mistake : {"forbid aloca", "require", "forbid mul in @f", "expect f(2) = 4", "expect @f(2) =",
                                "expect @f(2, 3) = 4", "expect @f(two) = 4", "forbit add", "Require phi", "solve f",
                                "solve @g", "slove @f", "check @f(2) = 4", "expect @f(2) = 4 print \"4\""}) {
        set({"expect @f(2) = 4", mistake});
        const Finished result = irloom({"grade", "exercise.ll", "s.ll"});
        EXPECT_EQ(result.status, 1) << mistake;
        EXPECT_THAT(result.err, StartsWith("exercise.ll:2:1: error: ")) << mistake;
        EXPECT_EQ(result.out, "");
    }
    set({"task Double it.", "hint from a later version"});
    EXPECT_THAT(irloom({"grade", "exercise.ll", "s.ll"}).err, HasSubstr("checks nothing"));
}

TEST_F(Grade, BadFilesKeepTheirPlacesInTheBatch) {
    set({"expect @f(2) = 4"});
    write("good.ll", doubling);
    write("junk.ll", "junk");
    write("s.c", "int f(int x) { return 2 * x; }");
    ASSERT_EQ(mkfifo(qPrintable(path("pipe.ll")), 0600), 0);
    const Finished result = irloom({"grade", "exercise.ll", "good.ll", "pipe.ll", "junk.ll", ".", "s.c", "gone.ll"});
    EXPECT_THAT(result.out,
                testing::ContainsRegex("good.ll +passed +2 of 2 +1/1\npipe.ll +FAILED.*a pipe.*junk.ll +FAILED"
                                       ".*line 1: .*a folder.*not C.*gone.ll +FAILED.*1 of 6 passed"));
    EXPECT_EQ(result.err, "");
    EXPECT_EQ(result.status, 2);
}

TEST_F(Grade, NamesReachNeitherTheTerminalNorTheSpreadsheet) {
    set({"expect @f(2) = 4"});
    write("\x1b[2J\n.ll", function("ret i32 %\"\x1b[2J\""));
    const Finished table = irloom({"grade", "exercise.ll", "\x1b[2J\n.ll"});
    EXPECT_THAT(table.out, HasSubstr("\\1B[2J\\0A.ll  FAILED"));
    EXPECT_THAT(table.out, Not(HasSubstr("\x1b")));

    write("=1,\"x\".ll", function("ret i32 1"));
    EXPECT_EQ(irloom({"grade", "exercise.ll", "=1,\"x\".ll", "--csv"}).out,
              R"csv("file","passed","met","checks","valid","expect @f(2) = 4","reason","score","out_of"
"'=1,""x"".ll","false","1","2","true","false","'@f(2) = 1, expected 4","0","1"
)csv");
}

TEST_F(Grade, TheVersionNamesLlvmAndQt) {
    EXPECT_THAT(irloom({"--version"}).out, testing::MatchesRegex("irloom [0-9.]+ \\(LLVM 22[0-9.]+, Qt 6[0-9.]+\\)\n"));
}

const QByteArray harness = R"(@data = constant i32 21
declare i32 @abs(i32)
define i32 @test() {
  %slot = alloca i32
  %x = load i32, ptr @data
  %y = call i32 @f(i32 %x)
  %r = call i32 @abs(i32 %y)
  ret i32 %r
}
)";

TEST_F(Grade, TheHarnessAndItsDataComeFromTheExercise) {
    const QByteArray goals = "; irloom: expect @test() = 42\n; irloom: forbid alloca\n";
    for (const QByteArray& student :
         QByteArrayList{"; irloom: solve @f\n" + doubling, function("unreachable, !irloom.open !{}")}) {
        write("exercise.ll", goals + harness + student);
        EXPECT_THAT(failuresOf(doubling), IsEmpty());
        EXPECT_THAT(failuresOf(harness + doubling), IsEmpty());
        const QByteArray wrong = function("ret i32 %x");
        const QByteArray rewritten = "define i32 @test() {\nret i32 42\n}\n";
        for (const QByteArray& cheat :
             QByteArrayList{rewritten, "@data = constant i32 42\n", "define i32 @abs(i32) {\nret i32 42\n}\n",
                            "; irloom: solve @test\n" + rewritten})
            EXPECT_THAT(failuresOf(cheat + wrong), ElementsAre("@test() = 21, expected 42")) << cheat.data();
        EXPECT_THAT(failuresOf(rewritten), ElementsAre(HasSubstr("defines no function @f")));
    }
}

TEST_F(Grade, TheHarnessMeetsNoRequirement) {
    write("exercise.ll",
          "; irloom: solve @f\n; irloom: expect @test() = 42\n; irloom: require load\n" + harness + doubling);
    EXPECT_THAT(failuresOf(harness + doubling), ElementsAre(HasSubstr("There is no load")));
}

TEST_F(Grade, AHarnessThatCannotBeToldFromTheSolutionIsRefused) {
    write("exercise.ll", "; irloom: expect @test() = 42\n" + harness + doubling);
    const Finished result = irloom({"grade", "exercise.ll", "exercise.ll"});
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, HasSubstr("add the line \"; irloom: solve @f\""));
}

TEST_F(Grade, ALibraryFunctionDoesNotStandInForAMissingOne) {
    write("exercise.ll", "; irloom: solve @abs\n; irloom: expect @test() = 42\n" + harness + doubling);
    EXPECT_THAT(failuresOf(""), ElementsAre(HasSubstr("defines no function @abs")));
}

TEST_F(Grade, AGoalReadsAndPrints) {
    const auto echoing = [](const QByteArray& text) {
        return "@.str = private constant [4 x i8] c\"" + text +
               "\\0A\\00\"\ndeclare i32 @getchar()\ndeclare i32 @printf(ptr, ...)\n" +
               function("%c = call i32 @getchar()\ncall i32 (ptr, ...) @printf(ptr @.str, i32 %c)\nret i32 0");
    };
    write("exercise.ll", R"(; irloom: expect @f(0) = 0 reads "\"x" prints "34\n")"
                         "\n" +
                             echoing("%x"));
    EXPECT_THAT(failuresOf(echoing("%d")), IsEmpty());
    EXPECT_THAT(failuresOf(echoing("%c")), ElementsAre(R"(@f(0): Line 1 of the output is "\"\n", expected "34\n".)"));
}

TEST_F(Grade, ALooselyTypedDirectiveCounts) {
    for (const char* line : {";; irloom: expect @f(2) = 4", "; IRLOOM: expect @f(2) = 4",
                             ";\u00a0irloom\u00a0: expect\u00a0@f(2)\u00a0=\u00a04", "; irloom expect @f(2) = 4",
                             "; irlom: expect @f(2) = 4"}) {
        write("exercise.ll", "; irloom expects nothing of this line\n; irloom: forbid mul\n" + QByteArray(line) +
                                 "\ndeclare i32 @f(i32)\n");
        EXPECT_THAT(failuresOf(function("ret i32 0")), ElementsAre("@f(2) = 0, expected 4")) << line;
        EXPECT_THAT(failuresOf(doubling), IsEmpty()) << line;
    }
}

TEST_F(Grade, TheBudgetIsInSteps) {
    set({"expect @f(2) = 4"});
    EXPECT_THAT(failuresOf(function("br label %l\nl:\nbr label %l")),
                ElementsAre(HasSubstr("within 300,000,000 steps")));
}

QByteArray storing(const QByteArray& value) {
    return "define void @f(ptr %a, ptr %b) {\nstore " + value + ", ptr %b\nret void\n}\n";
}

TEST_F(Grade, ArraysAreComparedAsTheirItems) {
    const auto failure = [this](const QByteArray& goal, const QByteArray& stored) {
        write("exercise.ll", "; irloom: expect " + goal + "\ndeclare void @f(ptr, ptr)\n");
        const std::vector<std::string> failures = failuresOf(storing(stored));
        return failures.empty() ? "" : failures.front();
    };
    EXPECT_EQ(failure("@f([1], i8 [0, 0]) leaves [1], [255, 0]", "i8 -1"), "");
    EXPECT_EQ(failure("@f(\"s\", float [0]) leaves [0.10]", "float 0x3FB99999A0000000"), "");
    EXPECT_EQ(failure("@f([], \"abc\") leaves [] \"x\"", "i16 120"), "");
    EXPECT_THAT(failure("@f(null, \"abc\") leaves \"x\"", "i8 120"), HasSubstr("leaves \"xbc\", expected \"x\""));
    EXPECT_THAT(failure("@f(null, [0]) leaves [0]", "i32 poison"), HasSubstr("leaves [poison], expected [0]"));
    EXPECT_EQ(failure("@f([1], [2, 3]) leaves [1], [7, 4]", "i32 7"),
              "@f([1], [2, 3]) leaves [7, 3] in argument 2, expected [7, 4]: the first difference is at index 1");
}

TEST_F(Grade, ArraysThatNoCallCouldLeaveAreAnErrorInTheExercise) {
    for (const QByteArray& left : QByteArrayList{"[1]", "[1, 2], [3]", "[1, 2.5]", "i64 [1, 2]", "\"a\""}) {
        write("exercise.ll", "; irloom: expect @f(null, [1, 2]) leaves " + left + "\n" + storing("i32 1"));
        EXPECT_THAT(irloom({"grade", "exercise.ll", "exercise.ll"}).err, StartsWith("exercise.ll:1:1: error: "))
            << left.data();
    }
}

TEST_F(Grade, EveryFormatHasTheScore) {
    set({"worth 0.1 expect @f(2) = 4", "worth 0.2 hidden forbid mul", "worth 3 require shl", "worth 0 require phi"});
    write("s.ll", doubling);
    EXPECT_THAT(irloom({"grade", "exercise.ll", "s.ll"}).out,
                HasSubstr("CHECKS  SCORE\ns.ll  FAILED  3 of 5  0.3/3.3\n"));
    EXPECT_THAT(irloom({"grade", "exercise.ll", "s.ll", "--json"}).out, HasSubstr(R"("score":0.3,"out_of":3.3,)"));
    EXPECT_THAT(irloom({"grade", "exercise.ll", "s.ll", "--csv"}).out, testing::EndsWith(",\"0.3\",\"3.3\"\n"));
}

TEST_F(Grade, GradescopeSeesHiddenGoalsInHiddenTestsOnly) {
    set({"worth 4 hidden expect @f(777) = 1554", "worth 2 expect @f(2) = 4"});
    write("s.ll", function("ret i32 4"));
    const Finished result = irloom({"grade", "exercise.ll", "s.ll", "--gradescope", "results.json"});
    EXPECT_EQ(result.out + result.err, "");
    EXPECT_EQ(result.status, 1);
    const Finished printed = irloom({"grade", "exercise.ll", "s.ll", "--gradescope", "-"});
    EXPECT_EQ(read("results.json"), printed.out);
    QJsonObject results = QJsonDocument::fromJson(QByteArray::fromStdString(read("results.json"))).object();
    QJsonArray tests = results["tests"].toArray();
    ASSERT_EQ(tests.size(), 3);
    const QJsonObject hidden = tests.takeAt(2).toObject();
    EXPECT_EQ(hidden["visibility"], "hidden");
    EXPECT_EQ(hidden["max_score"], 4);
    EXPECT_EQ(hidden["output"], "@f(777) = 4, expected 1554");
    results["tests"] = tests;
    EXPECT_EQ(results["score"], 2);
    EXPECT_FALSE(QJsonDocument(results).toJson().contains("777"));
}

TEST_F(Grade, GradescopeGetsResultsForAnySubmission) {
    set({"expect @f(2) = 4", "forbid mul"});
    write("junk.ll", function("ret i32 %\"<b>\xff\""));
    for (const char* file : {"junk.ll", "gone.ll"}) {
        irloom({"grade", "exercise.ll", file, "--gradescope", "results.json"});
        const QJsonDocument results = QJsonDocument::fromJson(QByteArray::fromStdString(read("results.json")));
        EXPECT_EQ(results["score"], 0) << file;
        EXPECT_EQ(results["tests"][0]["status"], "failed");
        EXPECT_EQ(results["tests"][0]["output_format"], "text");
    }
    EXPECT_THAT(irloom({"grade", "exercise.ll", "junk.ll", "junk.ll", "--gradescope", "-"}).err,
                HasSubstr("one SUBMISSION"));
    EXPECT_EQ(irloom({"grade", "exercise.ll", "junk.ll", "--gradescope", "no/folder.json"}).status, 2);
}

TEST_F(Grade, WhatIsWithheldCannotBeUsedAndItsNamesAreFree) {
    const QByteArray exercise =
        "; irloom: solve @f\n; irloom: expect @f(2) = 4\n; irloom: hidden expect @test() = 42\n" + harness + doubling;
    write("exercise.ll", exercise);
    EXPECT_THAT(failuresOf(exercise), IsEmpty());
    const QByteArray loading = function("%d = load i32, ptr @data\n%r = mul i32 %d, %x\nret i32 %r");
    EXPECT_THAT(failuresOf("@data = constant i32 2\n" + loading), IsEmpty());
    EXPECT_THAT(failuresOf("@data = external constant i32\n" + loading), testing::Contains(HasSubstr("does not give")));
}

TEST_F(Grade, AHelperMayHaveTheNameOfOneThatTheCopyLacks) {
    const QByteArray calling = function("%r = call i32 @helper()\nret i32 %r");
    write("exercise.ll",
          "; irloom: solve @f\n; irloom: expect @f(2) = 4\ndefine internal i32 @helper() {\nret i32 4\n}\n" + calling);
    EXPECT_THAT(failuresOf("define i32 @helper() {\nret i32 5\n}\n" + calling), ElementsAre("@f(2) = 5, expected 4"));
    EXPECT_THAT(failuresOf("declare i32 @helper()\n" + calling), IsEmpty());
}

TEST_F(Grade, TheSolutionsHelperEarnsNoPoints) {
    const QByteArray calling = function("%r = call i32 @helper()\nret i32 %r");
    write("exercise.ll",
          "; irloom: solve @f\n; irloom: worth 2 expect @f(2) = 4\ndefine i32 @helper() {\nret i32 4\n}\n" + calling);
    EXPECT_THAT(failuresOf("define i32 @helper() {\nret i32 4\n}\n" + calling), IsEmpty());
    EXPECT_THAT(failuresOf("define i32 @helper() {\nret i32 5\n}\n" + calling), ElementsAre("@f(2) = 5, expected 4"));
    EXPECT_THAT(failuresOf("declare i32 @helper()\n" + calling), testing::Contains(HasSubstr("does not give")));
}

TEST_F(Grade, AHelperThatIsHandedOutGivesWayOnlyToOneOfAnotherType) {
    const QByteArray calling = function("%r = call i32 @helper()\nret i32 %r");
    write("exercise.ll", "; irloom: task Use @helper.\n; irloom: solve @f\n; irloom: expect @f(2) = 4\n"
                         "define i32 @helper() {\nret i32 3\n}\n" +
                             doubling);
    EXPECT_THAT(failuresOf("define i32 @helper() {\nret i32 3\n}\n" + calling), ElementsAre("@f(2) = 3, expected 4"));
    EXPECT_THAT(failuresOf("define i32 @helper() {\nret i32 4\n}\n" + calling),
                ElementsAre("@f(2) = 3, expected 4 (It ran with the exercise's @helper, not with the submission's.)"));
    EXPECT_THAT(failuresOf("define i32 @helper(i32 %x) {\nret i32 4\n}\n" +
                           function("%r = call i32 @helper(i32 %x)\nret i32 %r")),
                IsEmpty());
}

TEST_F(Grade, ACallThatMissesTheStudentsCodeIsWorthNothing) {
    const auto setInlined = [this](const QByteArray& worth) {
        write("exercise.ll", "; irloom: solve @f\n; irloom: worth " + worth +
                                 " expect @test() = 42\n"
                                 "define i32 @test() {\nret i32 42\n}\n" +
                                 doubling);
    };
    setInlined("0");
    EXPECT_THAT(failuresOf(doubling), IsEmpty());
    setInlined("2");
    EXPECT_THAT(irloom({"grade", "exercise.ll", "s.ll"}).err,
                StartsWith("exercise.ll:2:1: error: @test calls none of the functions to solve"));
}

TEST_F(Grade, AGoalThatIsCommentedOutDoesNotCount) {
    write("exercise.ll", "; irloom: expect @f(2) = 4\n; ; irloom: expect @f(2) = 5\n" + doubling);
    EXPECT_THAT(failuresOf(doubling), IsEmpty());
}

TEST_F(Grade, GradescopeNeverWritesOverASubmission) {
    set({"expect @f(2) = 4"});
    write("a.ll", doubling);
    write("b.ll", doubling);
    EXPECT_EQ(irloom({"grade", "exercise.ll", "--gradescope", "a.ll", "b.ll"}).status, 2);
    EXPECT_EQ(read("a.ll"), doubling.toStdString());
}

TEST_F(Grade, AnArrayIsNamedAsTheArgumentThatItIs) {
    const QByteArray reading = "define i64 @f(i32 %n, ptr %p) {\n%r = load i64, ptr %p\nret i64 %r\n}\n";
    write("exercise.ll", "; irloom: expect @f(0, [1]) = 1\n" + reading);
    EXPECT_THAT(failuresOf(reading), ElementsAre(HasSubstr("of argument 2, which has 4 bytes")));
}

} // namespace
} // namespace irloom
