#pragma once

#include "codegen/client/WorkerPool.h"
#include "codegen/jobs/ExamineJob.h"
#include "codegen/jobs/RunJob.h"
#include "model/query/Expectation.h"

namespace irloom {

/// The job that makes an expectation's call in the stepper. Its verdict does not depend on the machine's speed or load.
RunJob jobFor(const Expectation& expectation, std::string source);
JobOptions optionsFor(const Expectation& expectation);

/// For wrong output, at the call that wrote it.
Shortfall wrongOutput(std::string message, const RunResult& result);

/// What happened instead, such as "@f(3) = 7, expected 6". Nothing if the expectation is met. Its location is as in the
/// result.
std::optional<Shortfall> whyNotMet(const Expectation& expectation, const RunResult& result, llvm::StringRef printed);

} // namespace irloom
