#pragma once

#include "codegen/jobs/StepJob.h"
#include "codegen/worker/step/machine/Machine.h"

namespace irloom::step {

inline Pointer pointerIn(const Lane& lane) {
    return {lane.bits.getZExtValue(), lane.provenance};
}

/// A value as the user reads it. A pointer names its object.
std::string textOf(llvm::Type& type, const Cell* value, Radix radix, const Memory& memory);

} // namespace irloom::step
