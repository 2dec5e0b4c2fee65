#pragma once

#include "codegen/run/RunJob.h"
#include "model/query/Expectation.h"

namespace irloom {

/// The job that makes an expectation's call, for at most five seconds.
RunJob jobFor(const Expectation& expectation, std::string source, Engine engine = Engine::Step);

/// What happened instead, such as "@f(3) = 7, expected 6". Nothing if the expectation is met.
std::optional<std::string> whyNotMet(const Expectation& expectation, const RunResult& result);

} // namespace irloom
