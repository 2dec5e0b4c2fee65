#include "model/syntax/FloatText.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

namespace irloom::syntax {

using llvm::APFloat;

const llvm::fltSemantics* floatSemanticsOf(llvm::StringRef type) {
    return llvm::StringSwitch<const llvm::fltSemantics*>(type)
        .Case("half", &APFloat::IEEEhalf())
        .Case("bfloat", &APFloat::BFloat())
        .Case("float", &APFloat::IEEEsingle())
        .Case("double", &APFloat::IEEEdouble())
        .Case("x86_fp80", &APFloat::x87DoubleExtended())
        .Case("fp128", &APFloat::IEEEquad())
        .Case("ppc_fp128", &APFloat::PPCDoubleDouble())
        .Default(nullptr);
}

std::string spellFloat(const APFloat& value) {
    const llvm::APInt bits = value.bitcastToAPInt();
    const auto hex = [&](unsigned first, unsigned count) {
        return llvm::utohexstr(bits.extractBitsAsZExtValue(count, first), false, count / 4);
    };
    switch (APFloat::SemanticsToEnum(value.getSemantics())) {
    case APFloat::S_IEEEhalf:
        return "0xH" + hex(0, 16);
    case APFloat::S_BFloat:
        return "0xR" + hex(0, 16);
    case APFloat::S_IEEEdouble:
        return "0x" + hex(0, 64);
    case APFloat::S_x87DoubleExtended:
        return "0xK" + hex(64, 16) + hex(0, 64);
    case APFloat::S_IEEEquad:
        return "0xL" + hex(0, 64) + hex(64, 64);
    case APFloat::S_PPCDoubleDouble:
        return "0xM" + hex(0, 64) + hex(64, 64);
    default:
        break;
    }
    // A float is written as the equal double. Converting a NaN would make it quiet, so its bits are moved by hand.
    const std::uint64_t single = bits.getZExtValue();
    const std::uint64_t wide = value.isNaN() ? (single >> 31 << 63) | (0x7FFULL << 52) | ((single & 0x7FFFFF) << 29)
                                             : std::bit_cast<std::uint64_t>(value.convertToDouble());
    return "0x" + llvm::utohexstr(wide, false, 16);
}

} // namespace irloom::syntax
