#include "codegen/worker/step/library/HostNumbers.h"
#include "codegen/worker/step/library/Library.h"
#include "model/core/Names.h"

#include <cerrno>
#include <cmath>
#include <complex>

namespace irloom::step {

namespace {

using llvm::APFloat;

struct MathsFunction {
    std::tuple<float (*)(float, float), double (*)(double, double), long double (*)(long double, long double)> byType;
    bool takesTwo = false;

    MathsFunction() = default;
    template <class Generic>
    MathsFunction(Generic generic, bool isBinary) : byType(generic, generic, generic), takesTwo(isBinary) {}
};

// Macros, since the standard library's functions are overloaded and may not have their addresses taken.
#define IRLOOM_UNARY(name)                                                                                             \
    {                                                                                                                  \
        #name, {                                                                                                       \
            [](auto x, auto) { return std::name(x); }, false                                                           \
        }                                                                                                              \
    }
#define IRLOOM_BINARY(name)                                                                                            \
    {                                                                                                                  \
        #name, {                                                                                                       \
            [](auto x, auto y) { return std::name(x, y); }, true                                                       \
        }                                                                                                              \
    }

const llvm::StringMap<MathsFunction>& mathsFunctions() {
    static const llvm::StringMap<MathsFunction> all{
        IRLOOM_UNARY(sqrt),      IRLOOM_UNARY(cbrt),       IRLOOM_UNARY(sin),       IRLOOM_UNARY(cos),
        IRLOOM_UNARY(tan),       IRLOOM_UNARY(asin),       IRLOOM_UNARY(acos),      IRLOOM_UNARY(atan),
        IRLOOM_UNARY(sinh),      IRLOOM_UNARY(cosh),       IRLOOM_UNARY(tanh),      IRLOOM_UNARY(asinh),
        IRLOOM_UNARY(acosh),     IRLOOM_UNARY(atanh),      IRLOOM_UNARY(exp),       IRLOOM_UNARY(exp2),
        IRLOOM_UNARY(expm1),     IRLOOM_UNARY(log),        IRLOOM_UNARY(log2),      IRLOOM_UNARY(log10),
        IRLOOM_UNARY(log1p),     IRLOOM_UNARY(logb),       IRLOOM_UNARY(fabs),      IRLOOM_UNARY(floor),
        IRLOOM_UNARY(ceil),      IRLOOM_UNARY(round),      IRLOOM_UNARY(trunc),     IRLOOM_UNARY(rint),
        IRLOOM_UNARY(nearbyint), IRLOOM_UNARY(erf),        IRLOOM_UNARY(erfc),      IRLOOM_UNARY(tgamma),
        IRLOOM_UNARY(lgamma),    IRLOOM_BINARY(pow),       IRLOOM_BINARY(atan2),    IRLOOM_BINARY(fmod),
        IRLOOM_BINARY(hypot),    IRLOOM_BINARY(fmin),      IRLOOM_BINARY(fmax),     IRLOOM_BINARY(fdim),
        IRLOOM_BINARY(copysign), IRLOOM_BINARY(remainder), IRLOOM_BINARY(nextafter)};
    return all;
}

enum class Precision : std::uint8_t { Float, Double, LongDouble };

/// A real call would look for a number of another type in the wrong register.
APFloat numberArgument(const LibraryCall& call, unsigned index, Precision precision) {
    APFloat number = call.real(index);
    const unsigned wanted = precision == Precision::Float    ? 32
                            : precision == Precision::Double ? 64
                                                             : call.abi().longDoubleBits;
    if (APFloat::getSizeInBits(number.getSemantics()) != wanted)
        undefinedBehaviour("argument {0} of @{1} is {2}, where a number of {3} bits is needed.", index + 1, call.name(),
                           nameOf(*call.site().getArgOperand(index)->getType()), wanted);
    return number;
}

/// Calls `compute` with the first argument as a number of this machine, and passes `errno` on.
template <Precision Which, class Compute>
void onHost(LibraryCall& call, Compute compute) {
    const APFloat x = numberArgument(call, 0, Which);
    errno = 0;
    if (!withHostFloat(APFloat::getSizeInBits(x.getSemantics()),
                       [&](auto zero) { compute(toHost<decltype(zero)>(x)); }))
        unsupported("the long double of " + call.abi().triple.str());
    call.setError(errno);
}

template <Precision Which>
void callByName(LibraryCall& call) {
    const llvm::StringRef name = call.name().drop_back(Which == Precision::Double ? 0 : 1);
    const APFloat x = numberArgument(call, 0, Which);
    const std::optional<APFloat> value =
        computeByLibm(name, x, mathsFunctions().at(name).takesTwo ? numberArgument(call, 1, Which) : x);
    const int error = errno;
    if (!value)
        unsupported("the long double of " + call.abi().triple.str());
    call.setError(error);
    call.give(*value);
}

template <Precision Which>
void addFunctionsOn(LibraryTable& table, const std::string& suffix) {
    for (const llvm::StringRef name : mathsFunctions().keys())
        table[name.str() + suffix] = callByName<Which>;
    table["ldexp" + suffix] = table["scalbn" + suffix] = [](LibraryCall& c) {
        onHost<Which>(c, [&](auto x) { c.give(fromHost(std::ldexp(x, c.integer(1)))); });
    };
    table["lround" + suffix] =
        table["llround" + suffix] = [](LibraryCall& c) { onHost<Which>(c, [&](auto x) { c.give(std::llround(x)); }); };
    table["lrint" + suffix] =
        table["llrint" + suffix] = [](LibraryCall& c) { onHost<Which>(c, [&](auto x) { c.give(std::llrint(x)); }); };
    table["ilogb" + suffix] = [](LibraryCall& c) { onHost<Which>(c, [&](auto x) { c.give(std::ilogb(x)); }); };
    table["fma" + suffix] = [](LibraryCall& c) {
        APFloat x = numberArgument(c, 0, Which);
        x.fusedMultiplyAdd(numberArgument(c, 1, Which), numberArgument(c, 2, Which), APFloat::rmNearestTiesToEven);
        c.give(x);
    };
    table["frexp" + suffix] = [](LibraryCall& c) {
        int exponent = 0;
        onHost<Which>(c, [&](auto x) { c.give(fromHost(std::frexp(x, &exponent))); });
        c.writeInteger(c.pointer(1), 32, exponent);
    };
    table["modf" + suffix] = [](LibraryCall& c) {
        onHost<Which>(c, [&](auto x) {
            c.give(fromHost(std::modf(x, &x)));
            c.memory().write(c.pointer(1), fromHost(x).bitcastToAPInt());
        });
    };
    table["sincos" + suffix] = [](LibraryCall& c) {
        onHost<Which>(c, [&](auto x) {
            c.memory().write(c.pointer(1), fromHost(std::sin(x)).bitcastToAPInt());
            c.memory().write(c.pointer(2), fromHost(std::cos(x)).bitcastToAPInt());
        });
    };
}

/// What the compiler calls for `*` and `/` on complex numbers.
template <class Float, Precision Which, template <class> class Operation>
void onComplex(LibraryCall& call) {
    const auto part = [&](unsigned index) { return toHost<Float>(numberArgument(call, index, Which)); };
    const std::complex<Float> value = Operation<std::complex<Float>>()({part(0), part(1)}, {part(2), part(3)});
    call.givePair(fromHost(value.real()).bitcastToAPInt(), fromHost(value.imag()).bitcastToAPInt());
}

void randomFromSeed(LibraryCall& call) {
    auto seed = static_cast<unsigned>(call.readInteger(call.pointer(0), 32));
    call.give(rand_r(&seed));
    call.writeInteger(call.pointer(0), 32, seed);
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

void divide(LibraryCall& call) {
    const llvm::APInt x = call.argument(0);
    const llvm::APInt y = call.argument(1);
    if (call.site().hasStructRetAttr() || x.getBitWidth() != y.getBitWidth())
        unsupported(sentence("how @{0} gives its result on this machine", call.name()));
    if (y.isZero() || (y.isAllOnes() && x.isMinSignedValue()))
        undefinedBehaviour("this divides by zero, or its quotient does not fit.");
    call.givePair(x.sdiv(y), x.srem(y));
}

} // namespace

bool isInLibm(llvm::StringRef name) {
    return mathsFunctions().contains(name);
}

std::optional<APFloat> computeByLibm(llvm::StringRef name, const APFloat& x, const APFloat& y) {
    std::optional<APFloat> value;
    withHostFloat(APFloat::getSizeInBits(x.getSemantics()), [&]<class Float>(Float) {
        const auto function = std::get<Float (*)(Float, Float)>(mathsFunctions().at(name).byType);
        errno = 0;
        value = fromHost(function(toHost<Float>(x), toHost<Float>(y)));
    });
    return value;
}

void addMathsFunctions(LibraryTable& table) {
    addFunctionsOn<Precision::Float>(table, "f");
    addFunctionsOn<Precision::Double>(table, "");
    addFunctionsOn<Precision::LongDouble>(table, "l");
    table["abs"] = table["labs"] = table["llabs"] = table["imaxabs"] = [](LibraryCall& c) {
        if (c.argument(0).isMinSignedValue())
            undefinedBehaviour("the absolute value of the smallest integer does not fit.");
        c.give(std::abs(c.number(0)));
    };
    table["__muldc3"] = onComplex<double, Precision::Double, std::multiplies>;
    table["__divdc3"] = onComplex<double, Precision::Double, std::divides>;
    table["__mulsc3"] = onComplex<float, Precision::Float, std::multiplies>;
    table["__divsc3"] = onComplex<float, Precision::Float, std::divides>;
    table["cabs"] = [](LibraryCall& c) {
        c.give(
            *computeByLibm("hypot", numberArgument(c, 0, Precision::Double), numberArgument(c, 1, Precision::Double)));
    };
    table["htonl"] = table["ntohl"] = [](LibraryCall& c) {
        c.give(c.memory().isBigEndian() ? c.word(0) : llvm::byteswap<std::uint32_t>(c.word(0)));
    };
    table["htons"] = table["ntohs"] = [](LibraryCall& c) {
        c.give(c.memory().isBigEndian() ? c.word(0) : llvm::byteswap<std::uint16_t>(c.word(0)));
    };
    table["rand_r"] = randomFromSeed;
    table["div"] = table["ldiv"] = table["lldiv"] = divide;
    table["srand"] = table["srandom"] = [](LibraryCall& c) { seedRandom(c.library().random, c.word(0)); };
    table["rand"] = table["random"] = [](LibraryCall& c) {
        if (c.library().random.empty())
            seedRandom(c.library().random, 1);
        c.give(nextRandom(c.library().random));
    };
}

} // namespace irloom::step
