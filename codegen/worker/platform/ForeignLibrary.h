#pragma once

#include "model/core/Snapshot.h"

#include <llvm/Support/Error.h>

namespace irloom {

/// Rewrites what a valid module takes from the C library of macOS or Windows, or from one with a 32-bit `long`, in
/// terms of the standard functions that both engines have. Those keep the module's own `va_list` and formats.
llvm::Error supplyForeignLibrary(Snapshot& snapshot);

} // namespace irloom
