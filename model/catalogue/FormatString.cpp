#include "model/catalogue/FormatString.h"

#include <llvm/ADT/StringSwitch.h>

namespace irloom {

namespace {

constexpr llvm::StringLiteral formatDigits = "0123456789";

llvm::StringRef takeFront(llvm::StringRef& text, std::size_t count) {
    const llvm::StringRef front = text.take_front(count);
    text = text.drop_front(front.size());
    return front;
}

/// Of the digits and the `$` that number an argument, or 0.
std::size_t sizeOfPosition(llvm::StringRef text) {
    const std::size_t digits = text.find_first_not_of(formatDigits);
    return digits > 0 && digits < text.size() && text[digits] == '$' ? digits + 1 : 0;
}

std::size_t sizeOfNumber(llvm::StringRef text) {
    return text.starts_with("*") ? 1 + sizeOfPosition(text.drop_front())
                                 : std::min(text.size(), text.find_first_not_of(formatDigits));
}

std::size_t sizeOfLength(llvm::StringRef text, const CTypes& types) {
    if (types.triple.isOSWindows() && text.starts_with("I"))
        return text.starts_with("I64") || text.starts_with("I32") ? 3 : 1;
    return text.find_first_not_of("hlLqjzt");
}

unsigned bitsOf(const FormatPiece& piece, FormatKind kind, const CTypes& types) {
    if (piece.isReal())
        return piece.length == "L" || piece.length == "ll"        ? types.longDoubleBits
               : kind == FormatKind::Scan && piece.length.empty() ? 32
                                                                  : 64;
    if (!piece.isInteger())
        return piece.letter == 'p' ? types.pointerBits : 0;
    return llvm::StringSwitch<unsigned>(piece.length)
        .Cases({"", "I32"}, 32)
        .Case("hh", 8)
        .Case("h", 16)
        .Case("l", types.longBits)
        .Cases({"z", "t", "I"}, types.pointerBits)
        .Default(64);
}

} // namespace

FormatPiece takeFormatPiece(llvm::StringRef& format, FormatKind kind, const CTypes& types) {
    const bool scans = kind == FormatKind::Scan;
    FormatPiece piece{std::exchange(format, format.drop_front())};
    piece.position = takeFront(format, sizeOfPosition(format));
    piece.flags = takeFront(format, format.find_first_not_of(scans ? "*'" : "-+ #0'"));
    piece.width = takeFront(format, sizeOfNumber(format));
    piece.precision = takeFront(format, format.starts_with(".") ? 1 + sizeOfNumber(format.drop_front()) : 0);
    piece.length = takeFront(format, sizeOfLength(format, types));
    piece.letter = format.empty() ? '\0' : takeFront(format, 1).front();
    if (scans && piece.letter == '[') {
        // A set's first member may be `]`.
        piece.set = takeFront(format, format.find(']', format.starts_with("^") ? 2 : 1));
        piece.letter = format.consume_front("]") ? '[' : '\0';
    }
    piece.text = piece.text.drop_back(format.size());
    piece.bits = bitsOf(piece, kind, types);
    return piece;
}

} // namespace irloom
