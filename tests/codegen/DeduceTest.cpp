#include "codegen/worker/analysis/Deduce.h"

#include "model/core/Refusal.h"
#include "tests/support/Sample.h"

namespace irloom {
namespace {

/// Of a loop that counts up from `start` while `%next` passes `test`.
std::string tripCount(const char* type, const char* start, const char* test, const char* limit, const char* mark = "") {
    const Sample sample(sentence(R"(define void @f({0} %m, {0} %n, ptr %p) {{
entry:
  br label %loop
loop:
  %i = phi {0} [ {1}, %entry ], [ %next, %loop ]
  %next = add {0} %i, 1
  %read = load volatile {0}, ptr %p
  %more = icmp {2} {0} %next, {3}{4}
  br i1 %more, label %loop, label %done
done:
  ret void
})",
                                 type, start, test, limit, mark));
    return deduce(sample.function(), {.tripCounts = true}, sample.sourceMap()).value().tripCountOf(1).text();
}

/// The last integer of a function of `%x` and `%y`.
IntegerFacts factsAfter(const std::string& code) {
    const Sample sample("define void @f(i8 %x, i8 %y) {\n" + code + "\nret void\n}");
    return deduce(sample.function(), {.integers = true}, sample.sourceMap()).value().integers.back();
}

std::string textOf(const Interval& interval) {
    return interval.isNarrowed ? interval.least + ".." + interval.greatest : "any";
}

TEST(Deductions, ATripCountIsANumberAFormulaOrUnknown) {
    EXPECT_EQ(tripCount("i32", "0", "slt", "10"), "10");
    EXPECT_EQ(tripCount("i8", "0", "ne", "0"), "256");
    EXPECT_EQ(tripCount("i64", "0", "ne", "0"), "18446744073709551616");
    EXPECT_EQ(tripCount("i32", "0", "slt", "%n"), "smax(1, %n)");
    EXPECT_EQ(tripCount("i32", "%m", "ne", "%n"), "%n - %m");
    EXPECT_EQ(tripCount("i32", "3", "ne", "%n"), "%n - 3");
    EXPECT_EQ(tripCount("i32", "0", "ne", "%read"), "unknown");
}

TEST(Deductions, ALoopThatMayLeaveEarlyHasABound) {
    const Sample sample(R"(define void @f(i32 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %stop = load volatile i1, ptr %p
  br i1 %stop, label %done, label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
})");
    EXPECT_EQ(deduce(sample.function(), {.tripCounts = true}, sample.sourceMap()).value().tripCountOf(1).text(),
              "at most umax(1, %n)");
}

TEST(Deductions, NothingIsConcludedFromAHole) {
    EXPECT_EQ(tripCount("i32", "0", "ne", "poison", ", !irloom.hole !{}"), "unknown");
    EXPECT_EQ(factsAfter("%r = add i8 poison, 1, !irloom.hole !{}").bits, "????????");
}

TEST(Deductions, BitsAndRangesFollowTheArithmetic) {
    const IntegerFacts masked = factsAfter("%low = and i8 %x, 15\n%r = shl i8 %low, 2");
    EXPECT_EQ(masked.bits, "00????00");
    EXPECT_EQ(textOf(masked.asUnsigned), "0..60");
    const IntegerFacts remainder = factsAfter("%r = srem i8 %x, 10");
    EXPECT_EQ(textOf(remainder.asSigned), "-9..9");
    EXPECT_EQ(textOf(remainder.asUnsigned), "any");
}

TEST(Deductions, ARangeFollowsTheBranchThatLeadsToIt) {
    const IntegerFacts facts = factsAfter(
        "%c = icmp ult i8 %x, 10\nbr i1 %c, label %small, label %end\nsmall:\n%r = add i8 %x, 5\nbr label %end\nend:");
    EXPECT_EQ(textOf(facts.asSigned), "5..14");
}

TEST(Deductions, UnreachableCodeThatUsesItselfIsPassedOver) {
    EXPECT_EQ(factsAfter("ret void\ndead:\n%r = add i8 %r, 1").position, (TextPosition{{1, 1}, 2}));
}

TEST(Deductions, AnInvalidFunctionHasNone) {
    const Sample sample("define i8 @f() {\n%r = add i8 %r, 1\nret i8 %r\n}");
    EXPECT_FALSE(deduce(sample.function(), {true, true}, sample.sourceMap()));
}

} // namespace
} // namespace irloom
