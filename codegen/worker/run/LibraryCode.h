#pragma once

#include <llvm/IR/Function.h>

namespace irloom {

/// Marks the functions and variables that irloom links into a program that is stepped.
inline constexpr const char* libraryAttribute = "irloom-library";

/// Whether the user did not write it: it is irloom's, or comes from a header of the C++ library.
bool isLibraryCode(const llvm::Function& function);

} // namespace irloom
