#include "tests/cli/CliFixture.h"

#include <QFileInfo>

namespace irloom {
namespace {

using testing::HasSubstr;
using Fix = CliFixture;

TEST_F(Fix, UpgradesAndRepairsUntilTheProgramRuns) {
    write(
        "in.ll",
        "@g = global i32 3\ndefine i32 @main() {\n  %x = load i32* @g\n  %x = add i32 %x, 4\nend:\n  ret i32 %x\n}\n");
    EXPECT_EQ(irloom({"check", "in.ll", "--fix", "out.ll"}).status, 0);
    EXPECT_EQ(irloom({"check", "out.ll"}).err, "");
    EXPECT_EQ(irloom({"run", "out.ll"}).status, 7);
}

const char* const mendable = "@g = global i32 3\ndefine i32 @main() {\n  %x = load i32* @g\n  br label %next\nnext:\n"
                             "  %y = add i32 %p, 4\n  %p = phi i32 [ %x, %0 ]\n  %y = add i32 %y, 1\n  ret i32 %y\n}\n";

TEST_F(Fix, ListsEachChangeAtItsLineInTheInput) {
    write("in.ll", mendable);
    EXPECT_THAT(irloom({"check", "in.ll", "--fix", "out.ll"}).err,
                testing::AllOf(HasSubstr("in.ll:3:8: note: Changed: Write load i32, ptr."),
                               HasSubstr("in.ll:7:3: note: Changed: Move %p up."),
                               HasSubstr("in.ll:8:3: note: Changed: Name this one %y.1")));
    const QJsonArray changes = irloom({"check", "in.ll", "--fix", "out.ll", "--json"}).json()["changes"].toArray();
    ASSERT_EQ(changes.size(), 3);
    EXPECT_EQ(changes[1]["line"].toInt(), 7);
    EXPECT_EQ(changes[1]["code"].toString(), "phi-misplaced");
    EXPECT_EQ(changes[1]["repair"].toString(), "Move %p up");
}

TEST_F(Fix, TheEndingOfTheOutputDecidesItsForm) {
    write("in.ll", mendable);
    EXPECT_EQ(irloom({"check", "in.ll", "--fix", "out.bc"}).status, 0);
    EXPECT_THAT(read("out.bc"), testing::StartsWith("BC"));
    EXPECT_EQ(irloom({"run", "out.bc"}).status, 8);
    EXPECT_THAT(irloom({"check", "in.ll", "--fix", "-"}).out, HasSubstr("ret i32 %y.1"));
    EXPECT_EQ(read("-"), "(absent)");
    EXPECT_EQ(irloom({"check", "in.ll", "--fix", "-", "--json"}).status, 2);
    EXPECT_EQ(irloom({"check", "in.ll", "--fix", "out.s"}).status, 2);
    write("bad.ll", "define i32 @f() {\n  ret i32 %x\n}\n");
    EXPECT_EQ(irloom({"check", "bad.ll", "--fix", "bad.bc"}).status, 1);
    EXPECT_EQ(read("bad.bc"), "(absent)");
}

TEST_F(Fix, OverwritesNoOtherInput) {
    write("a.ll", "; mine\n");
    write("b.ll", mendable);
    write("p.c", "int p;\n");
    ASSERT_TRUE(QFile::link(path("p.c"), path("p.ll")));
    EXPECT_EQ(irloom({"check", "--fix", "a.ll", "b.ll"}).status, 2);
    EXPECT_EQ(irloom({"check", "p.c", "--fix", "p.c"}).status, 2);
    EXPECT_EQ(irloom({"check", "p.c", "--fix", "p.ll"}).status, 2);
    EXPECT_EQ(read("a.ll") + read("p.c"), "; mine\nint p;\n");
    EXPECT_EQ(irloom({"check", "--fix", "new.ll", "b.ll"}).status, 0);
    EXPECT_EQ(irloom({"check", "--fix", "b.ll", "b.ll"}).status, 0);
    EXPECT_EQ(read("b.ll"), read("new.ll"));
}

TEST_F(Fix, WritesIntoAFifo) {
    write("in.ll", mendable);
    const Finished finished = execute(
        "/bin/sh", {"-c", R"(mkfifo out.ll; "$0" check in.ll --fix out.ll & cat out.ll; wait)", IRLOOM_PROGRAM});
    EXPECT_THAT(finished.out, HasSubstr("ret i32 %y.1"));
    EXPECT_FALSE(QFileInfo(path("out.ll")).isFile());
}

TEST_F(Fix, AWriteThatIsCutShortNamesItsCause) {
    write("in.ll", "; " + QByteArray(100'000, 'x') + "\n");
    write("out.ll", "; mine\n");
    const Finished finished =
        execute("/bin/sh", {"-c", R"(trap "" XFSZ; ulimit -f 40; exec "$0" check in.ll --fix out.ll)", IRLOOM_PROGRAM});
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.err, HasSubstr("File too large"));
    EXPECT_EQ(read("out.ll"), "; mine\n");
}

TEST_F(Fix, OldIrThatParsesIsUpgradedToo) {
    write("in.ll", "@g = global i32 0\n@llvm.global_ctors = appending global [1 x {i32, void ()*}] [{i32, void ()*} "
                   "{i32 1, void ()* @f}]\n"
                   "define void @f() {\n  store i32 5, i32* @g\n  ret void\n}\ndefine i32 @main() {\n  %x = load i32, "
                   "i32* @g\n  ret i32 %x\n}\n");
    EXPECT_EQ(irloom({"run", "in.ll"}).status, 5);
}

TEST_F(Fix, LeavesAChoiceToTheUser) {
    const char* text = "define i32 @f(i8 %b) {\n  %x = add i32 1, %b\n  ret i32 %x\n}\n";
    write("in.ll", text);
    const Finished finished = irloom({"check", "in.ll", "--fix", "out.ll"});
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err, HasSubstr("Insert zext i8 %b to i32"));
    EXPECT_EQ(read("out.ll"), text);
}

TEST_F(Fix, WritesNothingForWhatIsNotIr) {
    write("in.ll", QByteArray("\x89PNG\0\1", 6));
    EXPECT_EQ(irloom({"check", "in.ll", "--fix", "out.ll"}).status, 1);
    EXPECT_EQ(read("out.ll"), "(absent)");
}

TEST_F(Fix, LinesStayThoseOfTheFileWhenAnUpgradeAddsSome) {
    write("in.ll", "define i64 @f() {\n  %x = add i64 1, and (i64 ptrtoint (ptr @f to i64), i64 7)\n  %y = add i64 %y, "
                   "1\n  ret i64 %y\n}\n");
    EXPECT_THAT(irloom({"check", "in.ll"}).err, testing::ContainsRegex("in.ll:3:[0-9]+: error"));
}

} // namespace
} // namespace irloom
