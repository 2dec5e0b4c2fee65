#pragma once

#include "codegen/jobs/RunResult.h"
#include "codegen/worker/run/Units.h"
#include "model/core/Snapshot.h"

namespace irloom {

/// An instruction at which a run may end.
struct Site {
    Location location;
    /// For a site that ends every run that reaches it: how, and why.
    Outcome outcome = Outcome::Crashed;
    std::string message;
};

/// The `i32` global that holds the index of the last site begun. The first site is no place.
inline constexpr llvm::StringLiteral currentSiteName = "irloom.site";

using StopFunction = void (*)(std::uint32_t site);

/// Makes the module say where it ends. An instruction that can fault first stores its index, which needs no unwinding
/// and so also serves for a fault inside the C library. One that cannot go on, such as a hole, first calls `stop`.
std::vector<Site> addSites(const Units& units, StopFunction stop);

} // namespace irloom
