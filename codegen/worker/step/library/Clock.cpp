#include "codegen/worker/step/library/Library.h"

#include <ctime>

namespace irloom::step {

// Time passes with the steps, so that a run is the same whenever it is made.

namespace {

constexpr std::uint64_t second = 1'000'000'000;
/// The start of the year 2000.
constexpr std::uint64_t startOfRun = 946'684'800;

std::uint64_t nanosecondsRun(const LibraryCall& call) {
    call.note(
        "This reads the stepper's own clock, which starts in the year 2000 and moves a nanosecond with each step.");
    return call.machine().now();
}

std::uint64_t nanosecondsNow(const LibraryCall& call) {
    return (startOfRun * second) + nanosecondsRun(call) + call.library().nanosecondsSlept;
}

/// A `timespec` or a `timeval`.
void writeTime(const LibraryCall& call, Pointer to, std::uint64_t nanoseconds, std::uint64_t unit) {
    const unsigned bits = call.abi().longBits;
    if (bits != call.abi().pointerBits)
        unsupported("the structs for time of " + call.abi().triple.str());
    call.writeInteger(to, bits, nanoseconds / second);
    call.writeInteger(to + (bits / 8), bits, nanoseconds % second / unit);
}

void tellTime(LibraryCall& call) {
    const std::uint64_t now = nanosecondsNow(call) / second;
    if (call.pointer(0) && call.site().getType()->isIntegerTy())
        call.writeInteger(call.pointer(0), std::min(64U, call.site().getType()->getIntegerBitWidth()), now);
    call.give(now);
}

void readClock(LibraryCall& call) {
    const bool countsWork = call.integer(0) == CLOCK_PROCESS_CPUTIME_ID || call.integer(0) == CLOCK_THREAD_CPUTIME_ID;
    writeTime(call, call.pointer(1), countsWork ? nanosecondsRun(call) : nanosecondsNow(call), 1);
}

void sleepExactly(LibraryCall& call) {
    const unsigned bits = call.abi().longBits;
    call.library().nanosecondsSlept +=
        (call.readInteger(call.pointer(0), bits) * second) + call.readInteger(call.pointer(0) + (bits / 8), bits);
}

} // namespace

void addClockFunctions(LibraryTable& table) {
    table["time"] = tellTime;
    table["clock"] = [](LibraryCall& c) { c.give(nanosecondsRun(c) / 1000); };
    table["clock_gettime"] = readClock;
    table["gettimeofday"] = [](LibraryCall& c) { writeTime(c, c.pointer(0), nanosecondsNow(c), 1000); };
    table["difftime"] = [](LibraryCall& c) {
        c.give(llvm::APFloat(static_cast<double>(c.number(0)) - static_cast<double>(c.number(1))));
    };
    table["sleep"] = [](LibraryCall& c) { c.library().nanosecondsSlept += c.word(0) * second; };
    table["usleep"] = [](LibraryCall& c) { c.library().nanosecondsSlept += c.word(0) * 1000; };
    table["nanosleep"] = sleepExactly;
}

} // namespace irloom::step
