#pragma once

#include "codegen/client/WorkerPool.h"
#include "codegen/jobs/RunJob.h"
#include "model/query/Expectation.h"

namespace irloom {

/// The job that makes an expectation's call in the stepper. Its verdict does not depend on the machine's speed or load.
RunJob jobFor(const Expectation& expectation, std::string source);
JobOptions optionsFor(const Expectation& expectation);

/// What happened instead, such as "@f(3) = 7, expected 6". Nothing if the expectation is met.
std::optional<std::string> whyNotMet(const Expectation& expectation, const RunResult& result, llvm::StringRef printed);

} // namespace irloom
