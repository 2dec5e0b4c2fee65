#pragma once

#include "codegen/jobs/StepJob.h"
#include "codegen/worker/step/machine/Machine.h"

namespace irloom::step {

/// A value as the user reads it. A pointer names its object.
std::string textOf(llvm::Type& type, const Cell* value, Radix radix, const Memory& memory);

/// The live objects by their types: the stack from its top, then globals and the heap. Long lists are cut short.
std::vector<ShownMemory> showMemory(Machine& machine, Radix radix);

} // namespace irloom::step
