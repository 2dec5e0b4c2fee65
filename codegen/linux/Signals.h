#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace irloom::host {

enum class Signal : std::uint8_t { Division, Abort, OutOfTime, Other };

Signal meaningOf(int signal);
/// Such as "SIGSEGV, segmentation fault".
std::string describeSignal(int signal);

struct Fault {
    /// Of a fault in memory.
    std::optional<std::uintptr_t> address;
    bool isUnmapped = false;
};

/// From now on a fault is told to `report`, on a stack of its own. After that, and when the process is asked to end or
/// is out of time, its standard output is written out and the signal takes its course.
void watchSignals(void (*report)(Fault));

} // namespace irloom::host
