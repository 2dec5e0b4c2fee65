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

/// The fields of a `struct tm` that C defines, in their order.
constexpr std::array calendarFields{&std::tm::tm_sec,  &std::tm::tm_min,  &std::tm::tm_hour,
                                    &std::tm::tm_mday, &std::tm::tm_mon,  &std::tm::tm_year,
                                    &std::tm::tm_wday, &std::tm::tm_yday, &std::tm::tm_isdst};

std::tm calendarAt(const LibraryCall& call, Pointer time) {
    if (call.abi().pointerBits != 64)
        unsupported("the time_t of " + call.abi().triple.str());
    if (!call.name().starts_with("gm"))
        call.note("The stepper's local time is UTC.");
    const auto seconds = static_cast<std::time_t>(call.readInteger(time, 64));
    std::tm calendar{};
    if (!gmtime_r(&seconds, &calendar))
        unsupported("a year of this size");
    return calendar;
}

std::tm calendarIn(const LibraryCall& call, Pointer place) {
    std::tm calendar{.tm_zone = "UTC"};
    for (const auto [index, field] : llvm::enumerate(calendarFields))
        calendar.*field = static_cast<int>(call.memory().read(place + (4 * index), 32, 0).bits.getSExtValue());
    return calendar;
}

void giveCalendar(LibraryCall& call) {
    const std::tm calendar = calendarAt(call, call.pointer(0));
    const Pointer place = call.name().ends_with("_r") ? call.pointer(1) : call.variable("tm", sizeof calendar);
    for (const auto [index, field] : llvm::enumerate(calendarFields))
        call.writeInteger(place + (4 * index), 32, calendar.*field);
    call.give(place);
}

std::string formatTime(const std::string& format, const std::tm& calendar) {
    std::string text(64 * (format.size() + 1), '\0');
    text.resize(std::strftime(text.data(), text.size(), format.c_str(), &calendar));
    return text;
}

void giveTimeAsText(LibraryCall& call) {
    const Pointer place = call.variable("asctime", 64);
    call.writeString(place, formatTime("%a %b %e %T %Y\n", call.name() == "ctime" ? calendarAt(call, call.pointer(0))
                                                                                  : calendarIn(call, call.pointer(0))));
    call.give(place);
}

void writeFormattedTime(LibraryCall& call) {
    const std::string text = formatTime(call.string(2), calendarIn(call, call.pointer(3)));
    if (text.size() >= call.word(1))
        return;
    call.writeString(call.pointer(0), text);
    call.give(text.size());
}

} // namespace

void addClockFunctions(LibraryTable& table) {
    table["gmtime"] = table["gmtime_r"] = table["localtime"] = table["localtime_r"] = giveCalendar;
    table["ctime"] = table["asctime"] = giveTimeAsText;
    table["strftime"] = writeFormattedTime;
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
