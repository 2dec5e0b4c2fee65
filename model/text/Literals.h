#pragma once

#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/APInt.h>
#include <llvm/Support/Error.h>

namespace irloom {

/// A decimal or `0x` integer that fits in `bits`, signed or unsigned; for one bit also `true` and `false`.
/// LLVM's own parser would wrap `i8 300` to 44 without a word.
llvm::Expected<llvm::APInt> parseInteger(llvm::StringRef text, unsigned bits);

/// The nearest float to a decimal, `inf`, `nan`, or `0x` and the bits of a double as IR writes them.
llvm::Expected<llvm::APFloat> parseFloat(llvm::StringRef text, const llvm::fltSemantics& semantics);

/// The bytes of a string as a person types it: IR's `\\` and `\XX`, and also C's `\n`, `\t`, `\r` and `\"`.
std::string parseStringBytes(llvm::StringRef text);

/// Bytes between double quotes, on one line, as `parseStringBytes` reads them back.
std::string quotedBytes(llvm::StringRef bytes);

} // namespace irloom
