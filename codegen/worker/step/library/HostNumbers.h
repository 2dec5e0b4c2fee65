#pragma once

#include <llvm/ADT/APFloat.h>

#include <cstring>
#include <limits>

namespace irloom::step {

/// This machine's `float`, `double` or `long double`, to and from LLVM's form of it.
template <class Float>
const llvm::fltSemantics& semanticsOf() {
    constexpr int digits = std::numeric_limits<Float>::digits;
    return digits == 24   ? llvm::APFloat::IEEEsingle()
           : digits == 53 ? llvm::APFloat::IEEEdouble()
           : digits == 64 ? llvm::APFloat::x87DoubleExtended()
                          : llvm::APFloat::IEEEquad();
}

/// The number must have the semantics of `Float`.
template <class Float>
Float toHost(const llvm::APFloat& number) {
    Float value = 0;
    const llvm::APInt bits = number.bitcastToAPInt();
    llvm::StoreIntToMemory(bits, reinterpret_cast<std::uint8_t*>(&value), bits.getBitWidth() / 8);
    return value;
}

template <class Float>
llvm::APFloat fromHost(Float value) {
    llvm::APInt bits(llvm::APFloat::getSizeInBits(semanticsOf<Float>()), 0);
    llvm::LoadIntFromMemory(bits, reinterpret_cast<const std::uint8_t*>(&value), bits.getBitWidth() / 8);
    return {semanticsOf<Float>(), bits};
}

/// Calls `visit` with a zero of this machine's type of that many bits. False if it has none.
template <class Visitor>
bool withHostFloat(unsigned bits, Visitor visit) {
    const auto tryWith = [&](auto zero) {
        const bool fits = llvm::APFloat::getSizeInBits(semanticsOf<decltype(zero)>()) == bits;
        if (fits)
            visit(zero);
        return fits;
    };
    return tryWith(0.0F) || tryWith(0.0) || tryWith(0.0L);
}

/// `strtof`, `strtod` or `strtold`.
template <class Float>
Float parseFloat(const char* text, char** end) {
    if constexpr (std::is_same_v<Float, float>)
        return std::strtof(text, end);
    else if constexpr (std::is_same_v<Float, double>)
        return std::strtod(text, end);
    else
        return std::strtold(text, end);
}

} // namespace irloom::step
