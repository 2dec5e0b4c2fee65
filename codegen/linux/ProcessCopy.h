#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <chrono>
#include <cstdint>

namespace irloom::host {

struct CopyEnding {
    enum class Kind : std::uint8_t { NotStarted, Exited, OutOfTime, Crashed };

    Kind kind = Kind::NotStarted;
    /// For `Crashed`.
    int signal = 0;
};

/// Runs `inCopy` in a copy of this process, which has only the calling thread, and `meanwhile` here. Each gets its end
/// of a socket. The copy ends when `inCopy` returns, with nothing destroyed or flushed, and never outlives this
/// process.
CopyEnding runInCopy(llvm::function_ref<void(int socket)> inCopy, llvm::function_ref<void(int socket)> meanwhile);

/// Ends a copy as `OutOfTime` after so long by the clock, whatever it does then. Zero takes that back.
/// Returns what was left of the time that it replaces.
std::chrono::microseconds endCopyAfter(std::chrono::microseconds time);

} // namespace irloom::host
