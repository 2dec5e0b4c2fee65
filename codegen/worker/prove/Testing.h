#pragma once

#include "codegen/worker/prove/Finding.h"

namespace irloom::prove {

/// Runs both functions in the stepper on telling inputs, for a difference that lies too many iterations deep for any
/// unrolling. It takes only functions on integers whose runs the Language Reference leaves no freedom in.
std::optional<Counterexample> findByRunning(const Pair& pair, std::uint64_t mostSteps, const Locator& locate);

} // namespace irloom::prove
