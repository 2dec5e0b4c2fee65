#pragma once

#include "model/core/Snapshot.h"

#include <llvm/Support/Error.h>

namespace irloom {

/// Links into a valid module what it needs of `runtime/`: the parts of the C and C++ libraries that the stepper runs as
/// IR. The module's own definitions win. A part that would misread the module's layout is left out.
llvm::Error supplyStepperLibrary(Snapshot& snapshot);

} // namespace irloom
