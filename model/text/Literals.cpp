#include "model/text/Literals.h"

#include "model/core/Names.h"
#include "model/core/Refusal.h"

#include <llvm/ADT/StringExtras.h>

namespace irloom {

llvm::Expected<llvm::APInt> parseInteger(llvm::StringRef text, unsigned bits) {
    text = text.trim();
    if (bits == 1 && (text == "true" || text == "false"))
        return llvm::APInt(1, text == "true");
    llvm::StringRef digits = text;
    const bool isNegative = digits.consume_front("-");
    if (!isNegative)
        digits.consume_front("+");
    const unsigned radix = digits.consume_front_insensitive("0x") ? 16 : 10;
    llvm::APInt value;
    if (digits.getAsInteger(radix, value))
        return refuse("'{0}' is not {1}.", text, bits == 1 ? "true or false" : "an integer");
    value = value.zext(std::max(value.getBitWidth(), bits) + 1);
    if (isNegative)
        value.negate();
    if (isNegative ? value.isSignedIntN(bits) : value.isIntN(bits))
        return value.trunc(bits);
    if (bits > 128)
        return refuse("{0} does not fit in i{1}.", text, bits);
    return refuse("{0} does not fit in i{1}, which holds {2} to {3}.", text, bits,
                  llvm::toString(llvm::APInt::getSignedMinValue(bits), 10, true),
                  llvm::toString(llvm::APInt::getMaxValue(bits), 10, false));
}

llvm::Expected<llvm::APFloat> parseFloat(llvm::StringRef text, const llvm::fltSemantics& semantics) {
    text = text.trim();
    constexpr auto nearest = llvm::APFloat::rmNearestTiesToEven;
    if (std::uint64_t bits = 0; text.size() == 18 && text.starts_with("0x") && !text.getAsInteger(0, bits)) {
        llvm::APFloat value(llvm::bit_cast<double>(bits));
        bool isInexact = false;
        value.convert(semantics, nearest, &isInexact);
        return value;
    }
    llvm::APFloat value(semantics);
    auto status = value.convertFromString(text, nearest);
    if (!status) {
        llvm::consumeError(status.takeError());
        return refuse("'{0}' is not a number.", text);
    }
    if (*status & llvm::APFloat::opOverflow)
        return refuse("{0} is too large for this floating-point type.", text);
    return value;
}

std::string parseStringBytes(llvm::StringRef text) {
    std::string escaped;
    while (!text.empty()) {
        if (text.consume_front("\\\\"))
            escaped += "\\\\";
        else if (text.consume_front("\\n"))
            escaped += '\n';
        else if (text.consume_front("\\t"))
            escaped += '\t';
        else if (text.consume_front("\\r"))
            escaped += '\r';
        else if (text.consume_front("\\\""))
            escaped += '"';
        else
            escaped += std::exchange(text, text.drop_front()).front();
    }
    return unescape(escaped);
}

std::string quotedBytes(llvm::StringRef bytes) {
    std::string text = "\"";
    for (const char& byte : bytes) {
        if (byte == '\n')
            text += "\\n";
        else if (byte == '\t')
            text += "\\t";
        else if (byte == '\\')
            text += "\\\\";
        else if (llvm::isPrint(byte) && byte != '"')
            text += byte;
        else
            text += '\\' + llvm::toHex(llvm::StringRef(&byte, 1));
    }
    return text + '"';
}

} // namespace irloom
