#include "tests/cli/CliFixture.h"
#include "tests/support/PassSamples.h"

namespace irloom {
namespace {

using ProveCommandLine = CliFixture;

QByteArray returning(const QByteArray& name, const QByteArray& computation) {
    return "define i8 @" + name + "(i8 %x) {\n  %r = " + computation + "\n  ret i8 %r\n}\n";
}

TEST_F(ProveCommandLine, GivesACounterexampleThatTheStepperTakes) {
    write("a.ll", returning("src", "add i8 %x, 1") + returning("tgt", "add nsw i8 %x, 1"));
    const Finished done = irloom({"prove", "a.ll", "--json"});
    EXPECT_EQ(done.status, 1);
    const QJsonObject proof = done.json()["proofs"].toArray().first().toObject();
    EXPECT_EQ(proof["verdict"], "refuted");
    EXPECT_EQ(proof["arguments"], QJsonArray{"127"});
    EXPECT_THAT(proof["message"].toString().toStdString(), testing::HasSubstr("the `nsw` on line 6"));
    EXPECT_EQ(irloom({"run", "a.ll", "--engine", "step", "--function", "tgt", "--", "127"}).out, "i8 poison\n");
}

TEST_F(ProveCommandLine, ComparesNamesakesInTwoFiles) {
    write("a.ll", returning("f", "mul i8 %x, 2") + returning("g", "add i8 %x, 1"));
    write("b.ll", returning("f", "shl i8 %x, 1") + returning("g", "call i8 asm \"\", \"=r\"()"));
    const Finished both = irloom({"prove", "a.ll", "b.ll"});
    EXPECT_EQ(both.status, 3);
    EXPECT_EQ(both.out, "@f: proved. Proved for every input.\n"
                        "@g: unknown. The prover does not model inline assembly on line 6.\n");
    EXPECT_EQ(irloom({"prove", "a.ll", "b.ll", "--function", "f"}).status, 0);
}

TEST_F(ProveCommandLine, ACallerIsNotProvedOverACalleeThatChanged) {
    write("a.ll", returning("f", "call i8 @g(i8 %x)") + returning("g", "add i8 %x, 1"));
    write("b.ll", returning("f", "call i8 @g(i8 %x)") + returning("g", "add i8 %x, 2"));
    EXPECT_EQ(irloom({"prove", "a.ll", "b.ll", "--function", "f"}).status, 1);
}

TEST_F(ProveCommandLine, EachFileHasItsOwnTableOfAddresses) {
    const QByteArray table = "@x = global i8 1\n@table = constant [1 x ptr] [ptr @x]\n";
    write("a.ll", table + "define ptr @f() {\n%p = load ptr, ptr @table\nret ptr %p\n}");
    write("b.ll", table + "define ptr @f() {\nret ptr @x\n}");
    EXPECT_EQ(irloom({"prove", "a.ll", "b.ll"}).status, 0);
}

TEST_F(ProveCommandLine, NamesTheFileThatIsAtFault) {
    write("a.ll", returning("f", "add i8 %x, 1"));
    write("b.ll", returning("f", "add i8 %y, 1"));
    EXPECT_THAT(irloom({"prove", "a.ll", "b.ll"}).err, testing::StartsWith("b.ll:2:"));
    EXPECT_THAT(irloom({"prove", "a.ll"}).err, testing::HasSubstr("@src"));
}

TEST_F(ProveCommandLine, GivesEachStepOfAPipelineItsVerdict) {
    const Finished done = irloom({"passes", "-", "--pipeline", "mem2reg", "--prove", "--json"}, sumInMemory);
    EXPECT_EQ(done.json()["steps"].toArray().first().toObject()["verdict"], "proved");
}

} // namespace
} // namespace irloom
