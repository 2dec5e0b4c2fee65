#pragma once

#include "codegen/jobs/StepJob.h"
#include "codegen/worker/step/machine/Timeline.h"

namespace llvm {
class Loop;
}

namespace irloom::step {

/// The values of the latest iterations of a loop that the frame at `depth` is in. It replays the recent past, and
/// leaves the machine where it was.
LoopTable loopHistory(Machine& machine, Timeline& timeline, std::size_t depth, const llvm::Loop& loop, Radix radix);

} // namespace irloom::step
