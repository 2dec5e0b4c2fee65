#pragma once

#include "codegen/worker/prove/Prover.h"

namespace irloom::prove {

/// As `decide`, but in a copy of this process. Z3 has steps that heed neither its budget nor its clock, and can crash
/// or use up the memory: that then costs this one proof, which keeps the bound that it had reached. Of the request's
/// callbacks, only `trusts` runs in this process.
Proof decideInIsolation(const Request& request);

/// How long that takes at worst, not counting `trusts`.
std::chrono::milliseconds longestInIsolation(std::chrono::milliseconds budget);

} // namespace irloom::prove
