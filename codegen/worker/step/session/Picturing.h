#pragma once

#include "codegen/jobs/StepJob.h"
#include "codegen/worker/step/machine/Machine.h"
#include "codegen/worker/step/session/DebugFacts.h"

namespace irloom::step {

/// A call that the user sees.
struct PicturedCall {
    std::size_t depth = 0;
    /// What it is about to run, or is waiting in.
    const llvm::Instruction* instruction = nullptr;
};

/// `calls` start from the innermost. Of much memory it has what is nearest to that.
MemoryPicture pictureMemory(const Machine& machine, llvm::ArrayRef<PicturedCall> calls, const DebugFacts& facts,
                            Radix radix);

} // namespace irloom::step
