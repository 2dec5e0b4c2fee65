#pragma once

#include "codegen/worker/run/Arguments.h"

namespace irloom {

/// A `void()` function that runs the constructors, registers the destructors with `atexit`, and makes the call.
inline constexpr llvm::StringLiteral entryName = "irloom.entry";
/// The global in which it leaves the result, unless that is `void`.
inline constexpr llvm::StringLiteral resultName = "irloom.result";

void addEntry(llvm::Function& function, const Arguments& arguments);

} // namespace irloom
