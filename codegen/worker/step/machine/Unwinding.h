#pragma once

#include "codegen/worker/step/machine/Machine.h"

namespace irloom::step {

/// Moves `cursor`, which starts as 0, outwards to the next clause that may catch an exception, and gives its type: null
/// if it takes any. Nothing when no clause is left.
std::optional<Pointer> nextClause(const Machine& machine, std::uint64_t& cursor);

/// Leaves calls until one has something to clean up, or is that of the clause. Returns the way into its landing pad.
const Op* unwind(Machine& machine, Flight flight);

/// What `llvm.eh.typeid.for` gives.
std::uint32_t selectorFor(const Memory& memory, Pointer type);

} // namespace irloom::step
