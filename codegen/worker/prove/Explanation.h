#pragma once

#include "codegen/worker/prove/Difference.h"
#include "codegen/worker/prove/Finding.h"

namespace irloom::prove {

/// Puts the executions of a model into words.
Counterexample explain(const z3::model& model, World& world, const Trace& source, const Trace& target,
                       const Difference& difference, const Locator& locate);

} // namespace irloom::prove
