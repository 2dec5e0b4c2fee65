#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <tuple>

// A worker process does one job and exits. It gets a request over a socket, and sends back any number of events and
// then one reply. Its standard streams are left to the program that it may run.
//
// A kind of job is a struct with a `kind` name, an `Event` and a `Reply` type and a `fieldsOf` (see Wire.h). The worker
// has a `perform` for each, and its Main.cpp lists the kinds.
namespace irloom {

enum class FrameKind : std::uint32_t {
    Request,
    Event,
    Reply,
    /// Starts the clock again, with the limit in the payload.
    TimeLimit,
    /// LLVM gave up, with the message in the payload.
    FatalError,
    OutOfMemory,
};

struct FrameHeader {
    FrameKind kind = FrameKind::Request;
    std::uint32_t size = 0;
};

/// The `Event` of a job that sends none.
struct NoEvent {};

inline constexpr std::chrono::milliseconds noTimeLimit{0};

/// Which time counts towards a limit.
enum class Clock : std::uint8_t {
    Wall,
    /// Waiting is free, be it for a person who types or for a busy machine.
    Processor,
};

struct Limits {
    std::chrono::milliseconds time = std::chrono::seconds(10);
    std::size_t memoryBytes = std::size_t{4} << 30;
    std::size_t stackBytes = std::size_t{8} << 20;
    /// What a program prints to one stream beyond this is dropped, and the program goes on.
    std::size_t outputBytes = std::size_t{64} << 20;
    Clock clock = Clock::Wall;
};

struct Request {
    std::string kind;
    Limits limits;
    std::string job;
    friend auto fieldsOf(Request& self) { return std::tie(self.kind, self.limits, self.job); }
};

} // namespace irloom
