#pragma once

#include "codegen/jobs/PipelineJob.h"

#include <llvm/Support/Error.h>

namespace irloom {

class Snapshot;

/// Compiles a valid module for the job's machine, and spoils it in doing so. Adds the steps of the code generator to
/// the result's timeline, and the assembly to the result.
llvm::Error generateInSteps(Snapshot& snapshot, const PipelineJob& job, PipelineResult& result);

} // namespace irloom
