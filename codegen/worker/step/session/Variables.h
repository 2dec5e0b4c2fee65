#pragma once

#include "codegen/jobs/StepJob.h"
#include "codegen/worker/step/machine/Machine.h"
#include "codegen/worker/step/session/DebugFacts.h"

namespace irloom::step {

/// The source's variables as they are in a frame just before `instruction`, read by their source types.
std::vector<ShownVariable> showVariables(Machine& machine, const Frame& frame, const llvm::Instruction& instruction,
                                         const DebugFacts& facts, Radix radix);

} // namespace irloom::step
