#include "tests/cli/CliFixture.h"

#include <QJsonArray>

#include <gmock/gmock.h>

namespace irloom {
namespace {

using testing::HasSubstr;

class MachinePasses : public CliFixture {
protected:
    void SetUp() override {
        write("sum.c", "double weigh(int);\ndouble sum(int n) {\n  double total = 0;\n  for (int i = 0; i < n; ++i)\n  "
                       "  total += weigh(i);\n  return total;\n}\n");
    }
};

TEST_F(MachinePasses, TheOutputIsWhatExportWrites) {
    for (const char* target : {"x86_64-linux-gnu", "riscv64-linux-gnu"}) {
        ASSERT_EQ(irloom({"export", "sum.c", "--target", target, "-o", "exported.s"}).status, 0);
        const Finished watched = irloom({"passes", "sum.c", "--machine", "--target", target, "-o", "watched.s"});
        ASSERT_EQ(watched.status, 0) << watched.err;
        EXPECT_THAT(watched.out, testing::ContainsRegex("-isel .*Instruction selection.*prologepilog"));
        EXPECT_EQ(read("watched.s"), read("exported.s"));
    }
}

TEST_F(MachinePasses, ThePipelinesStepsComeFirst) {
    const Finished result =
        irloom({"passes", "sum.c", "--pipeline", "mem2reg", "--machine", "--target", "x86_64-linux-gnu", "--json"});
    ASSERT_EQ(result.status, 0) << result.err;
    const QJsonArray steps = result.json()["steps"].toArray();
    QStringList phases;
    for (const QJsonValue step : steps)
        phases << step["phase"].toString();
    EXPECT_EQ(steps.first()["pass"], "mem2reg");
    EXPECT_TRUE(phases.contains("phi elimination"));
    EXPECT_GT(steps.last()["spills"].toInt(), 0);
    EXPECT_EQ(result.json()["target"], "x86_64-unknown-linux-gnu");
}

TEST_F(MachinePasses, WhatDoesNotGoTogetherIsRefused) {
    const auto expectRefusal = [this](const QStringList& arguments, const char* cause) {
        const Finished result = irloom(QStringList{"passes", "sum.c"} + arguments);
        EXPECT_EQ(result.status, 2);
        EXPECT_THAT(result.err, HasSubstr(cause));
    };
    expectRefusal({}, "--pipeline, --machine or both");
    expectRefusal({"--machine", "-o", "out.ll"}, "must end in .s");
    expectRefusal({"--machine", "--target", "vax"}, "no target for \"vax\"");
    expectRefusal({"--machine", "--prove"}, "cannot be proved");
    expectRefusal({"--pipeline", "O1", "--target", "riscv64"}, "--target is for --machine");
}

} // namespace
} // namespace irloom
