#include "tests/cli/CliFixture.h"
#include "tests/support/PassSamples.h"

namespace irloom {

namespace {

using testing::HasSubstr;
using PassesCommandLine = CliFixture;

TEST_F(PassesCommandLine, ListsStepsAsJsonAndWritesTheModuleWithoutDirectives) {
    const Finished done =
        irloom({"passes", "-", "--pipeline", "mem2reg,globaldce", "--json", "-o", "out.ll"}, sumInMemory);
    EXPECT_EQ(done.status, 0);
    const QJsonArray steps = done.json()["steps"].toArray();
    ASSERT_EQ(steps.size(), 2);
    EXPECT_EQ(steps[0]["pass"], "mem2reg");
    EXPECT_EQ(steps[0]["function"], "sum");
    EXPECT_EQ(steps[0]["instructions_before"], 17);
    EXPECT_EQ(steps[0]["instructions_after"], 10);
    EXPECT_TRUE(steps[1]["function"].isNull());
    EXPECT_EQ(steps[1]["removed"], QJsonArray{"unused"});
    EXPECT_THAT(read("out.ll"), testing::AllOf(HasSubstr("phi"), testing::Not(HasSubstr("irloom:"))));
}

TEST_F(PassesCommandLine, WritesBitcodeThatRuns) {
    EXPECT_THAT(irloom({"passes", "-", "--pipeline", "O2", "-o", "out.bc"}, sumInMemory).out,
                HasSubstr("changed something: from 18 to"));
    EXPECT_EQ(read("out.bc").substr(0, 2), "BC");
    EXPECT_EQ(irloom({"run", "out.bc", "--function", "sum", "--", "3", "4", "5"}).out, "i32 60\n");
}

TEST_F(PassesCommandLine, AFailureLeavesTheOutputAsItWas) {
    write("out.ll", "mine");
    const Finished mistyped = irloom({"passes", "-", "--pipeline", "mem2rge", "-o", "out.ll"}, sumInMemory);
    EXPECT_EQ(mistyped.status, 2);
    EXPECT_THAT(mistyped.err, HasSubstr("Did you mean mem2reg?"));
    const Finished invalid =
        irloom({"passes", "-", "--pipeline", "O2", "-o", "out.ll"}, "define i32 @f() {\n ret void\n}");
    EXPECT_EQ(invalid.status, 1);
    EXPECT_THAT(invalid.err, HasSubstr("<stdin>:2:"));
    EXPECT_EQ(read("out.ll"), "mine");
}

TEST_F(PassesCommandLine, PointsOutOptNone) {
    const Finished done = irloom({"passes", "-", "--pipeline", "mem2reg"},
                                 "define void @f() noinline optnone {\n %p = alloca i8\n ret void\n}");
    EXPECT_THAT(done.out, HasSubstr("Nothing changed"));
    EXPECT_THAT(done.err, HasSubstr("note: Most passes skip the 1 function marked optnone"));
}

} // namespace

} // namespace irloom
