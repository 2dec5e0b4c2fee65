#pragma once

#include <chrono>
#include <string>

namespace irloom {

/// Why a job ended without a reply.
struct WorkerFailure {
    enum class Cause { NotStarted, Cancelled, TimeLimit, MemoryLimit, FatalError, Signal, Exited };

    Cause cause = Cause::NotStarted;
    /// The signal or the exit status.
    int code = 0;
    /// The limit that passed.
    std::chrono::milliseconds time{};
    /// What LLVM or the system said.
    std::string detail;

    /// A clause such as "LLVM crashed (SIGSEGV, segmentation fault)".
    std::string describe() const;
};

/// "2.5 s"
std::string describeDuration(std::chrono::milliseconds duration);

} // namespace irloom
