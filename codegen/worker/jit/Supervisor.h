#pragma once

#include "codegen/jobs/RunJob.h"
#include "codegen/linux/Interposition.h"
#include "codegen/worker/channel/Channel.h"
#include "codegen/worker/jit/Sites.h"

#include <functional>

namespace irloom {

/// A compiled program, as those who watch it need to know it.
struct Program {
    /// Makes the call, and says what it returned.
    std::function<RunResult(const Interposition&)> call;
    std::vector<Site> sites;
    const volatile std::uint32_t* currentSite = nullptr;
    Interposition allocators;
};

/// Runs the program in this process, and tells `channel` how it ends: by returning, by `exit`, at a site or by a fault.
[[noreturn]] void supervise(Program program, const RunJob& job, Channel& channel);

/// The `StopFunction` for a program under `supervise`.
[[noreturn]] void stopAtSite(std::uint32_t index);

} // namespace irloom
