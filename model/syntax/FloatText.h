#pragma once

#include <llvm/ADT/APFloat.h>

#include <string>

namespace irloom::syntax {

/// Null unless the word is a floating-point type.
const llvm::fltSemantics* floatSemanticsOf(llvm::StringRef type);

/// The value's bits, as LLVM 22 writes them for its type.
std::string spellFloat(const llvm::APFloat& value);

} // namespace irloom::syntax
