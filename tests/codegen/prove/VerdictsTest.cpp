#include "model/core/Refusal.h"
#include "tests/codegen/prove/Decide.h"

namespace irloom {
namespace {

using enum ProofVerdict;

struct Rewrite {
    const char* name;
    /// The result, then the parameters.
    std::pair<const char*, const char*> signature;
    std::string before;
    std::string after;
    ProofVerdict verdict;
    const char* said = "";
};

void PrintTo(const Rewrite& rewrite, std::ostream* out) { // NOLINT(readability-identifier-naming)
    *out << rewrite.name;
}

/// Counts `%i` up to `%n`, with `%s` carried round as `%t`.
std::string loopOver(const std::string& before, const std::string& phis, const std::string& body) {
    return "entry:\n" + before +
           "\nbr label %head\nhead:\n%i = phi i32 [0, %entry], [%j, %body]\n%s = phi i32 [0, %entry], [%t, %body]\n" +
           phis + "\n%c = icmp ult i32 %i, %n\nbr i1 %c, label %body, label %done\nbody:\n" + body +
           "\n%j = add i32 %i, 1\nbr label %head\ndone:\nret i32 %s";
}

std::vector<Rewrite> peepholes() {
    return {
        {"ShiftForProduct",
         {"i32", "i32 %x"},
         "%r = mul i32 %x, 8\nret i32 %r",
         "%r = shl i32 %x, 3\nret i32 %r",
         Proved},
        {"NewNsw",
         {"i8", "i8 %x"},
         "%r = add i8 %x, 1\nret i8 %r",
         "%r = add nsw i8 %x, 1\nret i8 %r",
         Refuted,
         "For %x = 127, @src returns -128 and @tgt returns poison, made by the `nsw`"},
        {"SelectToAnd",
         {"i1", "i1 %a, i1 %b"},
         "%r = select i1 %a, i1 %b, i1 false\nret i1 %r",
         "%r = and i1 %a, %b\nret i1 %r",
         Refuted,
         "%b = poison"},
        {"SelectToFrozenAnd",
         {"i1", "i1 %a, i1 %b"},
         "%r = select i1 %a, i1 %b, i1 false\nret i1 %r",
         "%f = freeze i1 %b\n%r = and i1 %a, %f\nret i1 %r",
         Proved},
        {"FrozenPoisonIsAnyNumber", {"i8", ""}, "%f = freeze i8 poison\nret i8 %f", "ret i8 42", Proved},
        {"FreezeDropped", {"i8", "i8 %x"}, "%f = freeze i8 %x\nret i8 %f", "ret i8 %x", Refuted, "poison"},
        {"SpeculatedDivision", {"i8", "i8 %x"}, "ret i8 0", "%q = udiv i8 1, %x\nret i8 0", Refuted, "divides by zero"},
        {"PlusZero", {"float", "float %x"}, "%r = fadd float %x, 0.0\nret float %r", "ret float %x", Refuted, "-0"},
        {"PlusMinusZero", {"float", "float %x"}, "%r = fadd float %x, -0.0\nret float %r", "ret float %x", Proved},
        {"OtherLane",
         {"i8", "<2 x i8> %v"},
         "%r = extractelement <2 x i8> %v, i32 0\nret i8 %r",
         "%r = extractelement <2 x i8> %v, i32 1\nret i8 %r",
         Refuted},
        {"Atomics",
         {"i8", "ptr %p"},
         "%r = atomicrmw add ptr %p, i8 0 seq_cst\nret i8 %r",
         "%r = load i8, ptr %p\nret i8 %r",
         Unknown,
         "atomics"},
        {"Undef", {"i8", ""}, "ret i8 1", "ret i8 undef", Unknown, "undef"}};
}

std::vector<Rewrite> memoryAndCalls() {
    const std::string twoStores = "store i8 1, ptr %p\nstore i8 2, ptr %q\n";
    const std::string forwarded = twoStores + "%r = load i8, ptr %p\nret i8 %r";
    const std::string escaped = "%p = alloca i8\nstore i8 1, ptr %p\ncall void @see(ptr %p)\n";
    const std::string hidden = "%p = alloca i8\nstore i8 1, ptr %p\ncall void @see(ptr null)\n";
    return {
        {"MayAlias", {"i8", "ptr %p, ptr %q"}, forwarded, twoStores + "ret i8 1", Refuted},
        {"NoAlias", {"i8", "ptr noalias %p, ptr %q"}, forwarded, twoStores + "ret i8 1", Proved},
        {"LostStore", {"void", ""}, "store i8 1, ptr @g\nret void", "ret void", Refuted},
        {"EscapedAlloca", {"i8", ""}, escaped + "%r = load i8, ptr %p\nret i8 %r", escaped + "ret i8 1", Refuted},
        {"HiddenAlloca", {"i8", ""}, hidden + "%r = load i8, ptr %p\nret i8 %r", hidden + "ret i8 1", Proved},
        {"SwappedCalls",
         {"void", ""},
         "call void @see(ptr null)\ncall void @see(ptr @g)\nret void",
         "call void @see(ptr @g)\ncall void @see(ptr null)\nret void",
         Refuted},
        {"Inlined", {"i8", "i8 %x"}, "%r = call i8 @twice(i8 %x)\nret i8 %r", "%r = shl i8 %x, 1\nret i8 %r", Proved},
        {"NewTypeTag",
         {"void", "ptr %p, ptr %q"},
         "store i8 1, ptr %p, !tbaa !0\nstore i8 2, ptr %q\nret void",
         "store i8 1, ptr %p, !tbaa !0\nstore i8 2, ptr %q, !tbaa !0\nret void",
         Unknown,
         "!tbaa"},
        {"NewUninitialisedRead",
         {"i8", ""},
         "ret i8 0",
         "%p = alloca i16\n%v = load i8, ptr %p\n%r = xor i8 %v, %v\nret i8 %r",
         Unknown,
         "uninitialised"},
        {"HalfInitialised",
         {"i8", ""},
         "%p = alloca i16\nstore i8 5, ptr %p\n%v = load i16, ptr %p\n%f = freeze i16 %v\n%r = trunc i16 %f to i8\nret "
         "i8 %r",
         "ret i8 0",
         Unknown,
         "uninitialised"},
        {"ListedCallee",
         {"void", "ptr %f"},
         "call void %f(ptr null), !callees !{ptr @see}\nret void",
         "call void @see(ptr null)\nret void",
         Unknown,
         "!callees"}};
}

std::vector<Rewrite> loops() {
    const std::pair counted{"i32", "i32 %n, i32 %k"};
    const auto stepping = [](const std::string& goesOn, const std::string& metadata = "") {
        return "entry:\nbr label %l\nl:\n%s = phi i8 [0, %entry], [%t, %l]\n%t = add i8 %s, %v\n"
               "%c = icmp uge i8 %t, %s\nbr i1 " +
               goesOn + ", label %l, label %e" + metadata + "\ne:\nret i8 %s";
    };
    return {{"Hoisted", counted, loopOver("", "", "%m = mul nsw i32 %k, %n\n%t = add i32 %s, %m"),
             loopOver("%m = mul nsw i32 %k, %n", "", "%t = add i32 %s, %m"), Proved, "any number of iterations"},
            {"HoistedDivision", counted, loopOver("", "", "%m = udiv i32 9, %k\n%t = add i32 %s, %m"),
             loopOver("%m = udiv i32 9, %k", "", "%t = add i32 %s, %m"), Refuted, "%n = 0"},
            {"StrengthReduced", counted, loopOver("", "", "%m = mul i32 %i, 12\n%t = xor i32 %s, %m"),
             loopOver("", "%m = phi i32 [0, %entry], [%o, %body]", "%t = xor i32 %s, %m\n%o = add i32 %m, 12"), Proved},
            {"CountedDown", counted, loopOver("", "", "%t = add i32 %s, %k"),
             "entry:\nbr label %head\nhead:\n%i = phi i32 [%n, %entry], [%j, %body]\n%s = phi i32 [0, %entry], [%t, "
             "%body]\n"
             "%c = icmp ne i32 %i, 0\nbr i1 %c, label %body, label %done\n"
             "body:\n%t = add i32 %s, %k\n%j = add i32 %i, -1\nbr label %head\ndone:\nret i32 %s",
             Proved},
            {"WrongOnlyLate", counted, loopOver("", "", "%t = add i32 %s, %i"),
             loopOver("", "", "%m = and i32 %i, 4095\n%t = add i32 %s, %m"), Refuted, "%n = 4097"},
            {"WrongBeyondAnyRun", counted, loopOver("", "", "%t = add i32 %s, %i"),
             loopOver("", "", "%m = and i32 %i, 1073741823\n%t = add i32 %s, %m"), Bounded},
            {"NewPromiseToEnd", {"i8", "i8 noundef %v"}, stepping("%c"), stepping("%c", ", !llvm.loop !2"), Bounded},
            // The exit test of one iteration is no invariant of the next.
            {"NeverLeaves", {"i8", "i8 noundef %v"}, stepping("%c"), stepping("true"), Bounded}};
}

using Verdicts = testing::TestWithParam<Rewrite>;

TEST_P(Verdicts, AreThoseOfTheLanguageReference) {
    const Rewrite& rewrite = GetParam();
    std::string text = "!0 = !{!1, !1, i64 0}\n!1 = !{!\"bool\", !{!\"root\"}, i64 0}\n"
                       "!2 = distinct !{!2, !{!\"llvm.loop.mustprogress\"}}\n"
                       "@g = global i8 0\ndeclare void @see(ptr)\n"
                       "define i8 @twice(i8 %x) {\n%r = add i8 %x, %x\nret i8 %r\n}\n";
    for (const auto& [name, body] : {std::pair("src", rewrite.before), std::pair("tgt", rewrite.after)})
        text += sentence("define {0} @{1}({2}) {{\n{3}\n}\n", rewrite.signature.first, name, rewrite.signature.second,
                         body);
    const Proof proof = ParsedPair(text).decide(std::chrono::seconds(2));
    EXPECT_EQ(nameOf(proof.verdict), nameOf(rewrite.verdict)) << proof.message;
    EXPECT_THAT(proof.message, testing::HasSubstr(rewrite.said));
}

INSTANTIATE_TEST_SUITE_P(Peepholes, Verdicts, testing::ValuesIn(peepholes()), testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Memory, Verdicts, testing::ValuesIn(memoryAndCalls()), testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Loops, Verdicts, testing::ValuesIn(loops()), testing::PrintToStringParamName());

} // namespace
} // namespace irloom
