#pragma once

#include "codegen/jobs/StepJob.h"
#include "codegen/worker/step/machine/Machine.h"
#include "codegen/worker/step/session/DebugFacts.h"

namespace irloom::step {

/// What a constant, a global or a register of the frame holds. Nothing for what is no scalar.
std::optional<Lane> laneOf(const Machine& machine, const Frame& frame, const llvm::Value* value);

/// The source's variables as they are in a frame just before `instruction`, read by their source types.
std::vector<ShownVariable> showVariables(const Machine& machine, const Frame& frame,
                                         const llvm::Instruction& instruction, const DebugFacts& facts, Radix radix);

} // namespace irloom::step
