#include "tests/cli/CliFixture.h"

namespace irloom {
namespace {

using ExampleCourse = CliFixture;

TEST_F(ExampleCourse, PassesJustItsRightSubmissions) {
    const Finished graded = execute(
        "/usr/bin/env", {"PATH=/usr/bin:/bin", "IRLOOM=" IRLOOM_PROGRAM, IRLOOM_FIXTURES "/../../course/grade"});
    EXPECT_EQ(
        graded.out,
        "grades/1-gcd.csv: 1 of 2 passed\ngrades/2-arrays.csv: 1 of 3 passed\ngrades/3-compiler.csv: 3 of 6 passed\n")
        << graded.err;
    for (const char* table : {"grades/1-gcd.csv", "grades/2-arrays.csv", "grades/3-compiler.csv"}) {
        for (const QString& row : QString::fromStdString(read(table)).split('\n').mid(1))
            EXPECT_EQ(row.contains("submissions/right"), row.section(',', 1, 1) == "\"true\"") << qPrintable(row);
    }
}

} // namespace
} // namespace irloom
