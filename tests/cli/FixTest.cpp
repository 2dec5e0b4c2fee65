#include "tests/cli/CliFixture.h"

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
