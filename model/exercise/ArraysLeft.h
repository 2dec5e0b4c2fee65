#pragma once

#include "model/query/Expectation.h"

#include <llvm/ADT/ArrayRef.h>

namespace irloom {

// Both take, for each of the call's arguments, the array that it leads to, as in `i32 [1, 2]`, or else an empty text.

/// Why no function could meet the expectation's `leaves`.
std::optional<std::string> flawOfLeaves(const Expectation& call, llvm::ArrayRef<std::string> arrays);

/// A clause such as "leaves [2, 5], expected [2, 10]: the item at index 1 differs". Nothing if `leaves` is met.
std::optional<std::string> arraysDifference(const Expectation& call, llvm::ArrayRef<std::string> arrays);

} // namespace irloom
