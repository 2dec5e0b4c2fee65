#include "tests/cli/CliFixture.h"

namespace irloom {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Analyze : public CliFixture {
protected:
    void SetUp() override {
        write("in.ll", R"(define i32 @f(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, 10
  br i1 %more, label %loop, label %done
done:
  %sum = add i32 %next, %n
  ret i32 %sum
}
declare void @g()
)");
    }

    std::string drawn(const QStringList& overlays, const QString& file = "in.ll") const {
        QStringList arguments{"export", "-o", "out.svg"};
        for (const QString& overlay : overlays)
            arguments << "--overlay" << overlay;
        const Finished finished = irloom(arguments << file);
        EXPECT_EQ(finished.status, 0) << finished.err;
        return read("out.svg");
    }
};

TEST_F(Analyze, PrintsTables) {
    const Finished finished = irloom({"analyze", "in.ll", "--function", "@f"});
    EXPECT_EQ(finished.status, 0);
    EXPECT_EQ(finished.out, R"(@f

3 blocks
block  idom   ipdom  frontier  depth  live in   live out
entry  -      loop   -         0      %n        %n
loop   entry  done   loop      1      %n        %n %next
done   loop   -      -         0      %n %next  -

1 loop
header  depth  trip count  latches  exiting  exits  blocks
loop    1      10          loop     loop     done   loop

No irreducible cycles

1 critical edge
from  to
loop  loop
)");
}

TEST_F(Analyze, PrintsJson) {
    const Finished expected{.out = R"({"function": "@f", "blocks": [
{"name": "entry", "idom": null, "ipdom": 1, "frontier": [], "loop_depth": 0, "live_in": ["%n"], "live_out": ["%n"]},
{"name": "loop", "idom": 0, "ipdom": 2, "frontier": [1], "loop_depth": 1, "live_in": ["%n"], "live_out": ["%n", "%next"]},
{"name": "done", "idom": 1, "ipdom": null, "frontier": [], "loop_depth": 0, "live_in": ["%n", "%next"], "live_out": []}],
"loops": [{"header": 1, "depth": 1, "blocks": [1], "latches": [1], "exiting": [1], "exits": [2],
           "trip_count": "10", "max_trip_count": "10"}],
"irreducible_cycles": [], "critical_edges": [{"from": 1, "successor": 0, "to": 1}]})"};
    const Finished finished = irloom({"analyze", "in.ll", "--function", "f", "--json"});
    ASSERT_FALSE(expected.json().empty());
    EXPECT_TRUE(finished.json() == expected.json()) << finished.out;
}

TEST_F(Analyze, AnInvalidFunctionIsAnalysedAndItsErrorsAreTold) {
    const Finished finished = irloom({"analyze", "-", "--function", "f", "--json"},
                                     "define void @f() {\nentry:\n  %x = add i32 %x, 1\n  br label %entry\n}\n");
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err, HasSubstr("<stdin>:3:"));
    EXPECT_EQ(finished.json()["blocks"][0]["live_in"][0].toString(), "%x");
    EXPECT_TRUE(finished.json()["loops"][0]["trip_count"].isNull());
}

TEST_F(Analyze, SaysWhyThereIsNothingToAnalyse) {
    const auto expectFailure = [&](const QString& file, const QString& function, int status, const char* reason) {
        const Finished finished = irloom({"analyze", file, "--function", function}, "define oops");
        EXPECT_EQ(finished.status, status);
        EXPECT_THAT(finished.err, HasSubstr(reason));
        EXPECT_EQ(finished.out, "");
    };
    expectFailure("in.ll", "h", 1, "no function @h");
    expectFailure("in.ll", "g", 1, "only declared");
    expectFailure("-", "f", 1, "<stdin>:1:");
    expectFailure("absent.ll", "f", 2, "Cannot open");
}

TEST_F(Analyze, APictureHoldsTheOverlaysThatWereAskedFor) {
    EXPECT_THAT(drawn({}), Not(HasSubstr("depth")));
    EXPECT_THAT(drawn({"loops", "liveness"}),
                AllOf(HasSubstr(">loop, depth 1<"), HasSubstr(">latch<"), HasSubstr(">10<"), HasSubstr(">%n, %next<"),
                      Not(HasSubstr(">idom<"))));
    EXPECT_THAT(drawn({"ranges", "cycles"}), AllOf(HasSubstr(">[0, 9]<"), HasSubstr(">none in this function<")));
}

TEST_F(Analyze, EveryOverlayIsDrawnOnInvalidAndUnreachableCode) {
    write("bad.ll",
          "define void @f() {\nentry:\n  %x = add i32 %x, 1\n  br label %entry\ndead:\n  br label %dead\n}\n");
    EXPECT_THAT(drawn({"loops", "cycles", "critical-edges", "dominators", "post-dominators", "frontiers", "liveness",
                       "def-use", "ranges"},
                      "bad.ll"),
                AllOf(HasSubstr(">unreachable<"), HasSubstr("unknown: the function has errors")));
}

TEST_F(Analyze, AnUnknownOverlayIsWrongUsage) {
    const Finished finished = irloom({"export", "in.ll", "--overlay", "loop", "-o", "out.svg"});
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.err, HasSubstr("loops,cycles"));
    EXPECT_EQ(read("out.svg"), "(absent)");
}

} // namespace
} // namespace irloom
