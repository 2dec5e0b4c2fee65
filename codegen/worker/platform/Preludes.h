#pragma once

#include "codegen/worker/platform/Abi.h"

namespace irloom {

/// IR for `parsePrelude` that defines what is particular to the C library of a machine. Empty if nothing is.
std::string preludeFor(const Abi& abi);

} // namespace irloom
