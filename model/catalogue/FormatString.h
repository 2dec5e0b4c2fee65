#pragma once

#include "model/catalogue/CTypes.h"
#include "model/catalogue/Library.h"

namespace irloom {

/// One conversion of a format of `printf` or `scanf`, such as `%-8.2lf`. Its parts lie in that format.
struct FormatPiece {
    llvm::StringRef text;
    /// Such as `2$`.
    llvm::StringRef position;
    /// For `scanf`, a `*` here means that nothing is stored.
    llvm::StringRef flags;
    llvm::StringRef width;
    /// With its point.
    llvm::StringRef precision;
    llvm::StringRef length;
    /// 0 if the format ends too soon.
    char letter = 0;
    /// What stands between the brackets of `%[`.
    llvm::StringRef set;
    /// Of the number that it converts.
    unsigned bits = 0;

    bool isOneOf(llvm::StringRef letters) const { return letters.contains(letter); }
    bool isInteger() const { return isOneOf("diouxXn"); }
    bool isReal() const { return isOneOf("aAeEfFgG"); }
    /// All from the length on.
    llvm::StringRef ending() const { return text.drop_front(length.begin() - text.begin()); }
};

/// Takes the conversion off the front of `format`, which starts with `%`.
FormatPiece takeFormatPiece(llvm::StringRef& format, FormatKind kind, const CTypes& types);

} // namespace irloom
