#pragma once

#include <chrono>
#include <cstdint>

namespace irloom::host {

/// Of this process, each in bytes.
enum class Limit : std::uint8_t { Addresses, Memory, Stack, CoreDump };

std::uint64_t limitOf(Limit limit);
void lowerLimit(Limit limit, std::uint64_t most);
/// As far as the user's own limit allows.
void liftLimit(Limit limit);
/// Past it, the process gets the signal that means `Signal::OutOfTime`.
void limitProcessorTime(std::chrono::milliseconds time);

} // namespace irloom::host
