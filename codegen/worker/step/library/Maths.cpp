#include "codegen/worker/step/library/Library.h"

#include <cmath>

namespace irloom::step {

namespace {

struct BothWidths {
    MathsFunction ofDouble = nullptr;
    MathsFunction ofFloat = nullptr;
    bool takesTwo = false;
};

// A macro, since the standard library's functions are overloaded and may not have their addresses taken.
#define IRLOOM_UNARY(name)                                                                                             \
    {                                                                                                                  \
        #name, {                                                                                                       \
            [](double x, double) { return std::name(x); },                                                             \
                [](double x, double) -> double { return std::name(float(x)); }                                         \
        }                                                                                                              \
    }
#define IRLOOM_BINARY(name)                                                                                            \
    {                                                                                                                  \
        #name, {                                                                                                       \
            [](double x, double y) { return std::name(x, y); },                                                        \
                [](double x, double y) -> double { return std::name(float(x), float(y)); }, true                       \
        }                                                                                                              \
    }

const llvm::StringMap<BothWidths>& functions() {
    static const llvm::StringMap<BothWidths> all{
        IRLOOM_UNARY(sqrt),      IRLOOM_UNARY(cbrt),      IRLOOM_UNARY(sin),   IRLOOM_UNARY(cos),
        IRLOOM_UNARY(tan),       IRLOOM_UNARY(asin),      IRLOOM_UNARY(acos),  IRLOOM_UNARY(atan),
        IRLOOM_UNARY(sinh),      IRLOOM_UNARY(cosh),      IRLOOM_UNARY(tanh),  IRLOOM_UNARY(exp),
        IRLOOM_UNARY(exp2),      IRLOOM_UNARY(expm1),     IRLOOM_UNARY(log),   IRLOOM_UNARY(log2),
        IRLOOM_UNARY(log10),     IRLOOM_UNARY(log1p),     IRLOOM_UNARY(fabs),  IRLOOM_UNARY(floor),
        IRLOOM_UNARY(ceil),      IRLOOM_UNARY(round),     IRLOOM_UNARY(trunc), IRLOOM_UNARY(rint),
        IRLOOM_UNARY(erf),       IRLOOM_UNARY(tgamma),    IRLOOM_BINARY(pow),  IRLOOM_BINARY(atan2),
        IRLOOM_BINARY(fmod),     IRLOOM_BINARY(hypot),    IRLOOM_BINARY(fmin), IRLOOM_BINARY(fmax),
        IRLOOM_BINARY(copysign), IRLOOM_BINARY(remainder)};
    return all;
}

template <bool IsFloat>
void callByName(LibraryCall& call) {
    const BothWidths function = functions().lookup(call.name().drop_back(IsFloat ? 1 : 0));
    call.giveReal((IsFloat ? function.ofFloat : function.ofDouble)(call.real(0), function.takesTwo ? call.real(1) : 0));
}

/// glibc's generator: each number is the sum of the 3rd and the 31st before it.
std::uint32_t nextRandom(std::deque<std::uint32_t>& recent) {
    recent.push_back(recent[recent.size() - 3] + recent.front());
    recent.pop_front();
    return recent.back() >> 1;
}

void seedRandom(std::deque<std::uint32_t>& recent, std::uint32_t seed) {
    constexpr std::int64_t modulus = 2147483647;
    recent = {seed == 0 ? 1 : seed};
    while (recent.size() < 31)
        recent.push_back(((16807 * std::int64_t(static_cast<std::int32_t>(recent.back())) % modulus) + modulus) %
                         modulus);
    std::rotate(recent.begin(), recent.begin() + 3, recent.end());
    for (int discarded = 0; discarded < 310; ++discarded)
        nextRandom(recent);
}

} // namespace

MathsFunction mathsFunction(llvm::StringRef name, bool isFloat) {
    const BothWidths function = functions().lookup(name);
    return isFloat ? function.ofFloat : function.ofDouble;
}

void addMathsFunctions(LibraryTable& table) {
    for (const llvm::StringRef name : functions().keys()) {
        table[name] = callByName<false>;
        table[(name + "f").str()] = callByName<true>;
    }
    table["ldexp"] = [](LibraryCall& c) { c.giveReal(std::ldexp(c.real(0), c.integer(1))); };
    table["lround"] = table["llround"] = [](LibraryCall& c) { c.give(std::llround(c.real(0))); };
    table["abs"] = table["labs"] = table["llabs"] = [](LibraryCall& c) {
        if (c.argument(0).isMinSignedValue())
            undefinedBehaviour("the absolute value of the smallest integer does not fit.");
        c.give(c.argument(0).abs().sextOrTrunc(64).getSExtValue());
    };
    table["srand"] = table["srandom"] = [](LibraryCall& c) { seedRandom(c.library().random, c.word(0)); };
    table["rand"] = table["random"] = [](LibraryCall& c) {
        if (c.library().random.empty())
            seedRandom(c.library().random, 1);
        c.give(nextRandom(c.library().random));
    };
}

} // namespace irloom::step
