#pragma once

#include "codegen/worker/prove/Solver.h"
#include "codegen/worker/prove/encoding/World.h"

namespace irloom::prove {

/// Tries to prove a pair with loops for any number of iterations. It runs the two in step from cut to cut, guesses what
/// relates them there, and drops each guess that a step can break, until those that are left carry each other.
/// If it succeeds, it gives the defined callees that it took on trust.
std::optional<std::set<std::string>> proveByInduction(const Pair& pair, llvm::ArrayRef<Options> encodings,
                                                      Solver& solver);

} // namespace irloom::prove
