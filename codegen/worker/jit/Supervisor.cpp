#include "codegen/worker/jit/Supervisor.h"

#include "codegen/linux/Limits.h"
#include "codegen/linux/Signals.h"
#include "model/core/Refusal.h"

#include <array>
#include <cstdio>
#include <iostream>

namespace irloom {
namespace {

struct Supervision {
    Program program;
    Channel channel;
    std::uintptr_t stackTop = 0;
    std::uintptr_t stackSize = 0;
    std::optional<RunResult> returned;
};

/// A global because signal handlers and compiled code have no other way to it. A worker runs one program.
/// It is not on the stack, which `pthread_exit` may unwind.
Supervision* supervision = nullptr;

[[noreturn]] void finish(const RunResult& result) {
    std::cout.flush();
    std::fflush(nullptr);
    supervision->channel.reply<RunJob>(result);
}

/// Registered before the program runs, and so called after all of the program's own handlers.
void onExit(int status, void*) {
    supervision->program.allocators.setInForce(false);
    if (!supervision->channel.isOwnProcess()) {
        std::fflush(nullptr);
        std::_Exit(status);
    }
    if (supervision->returned)
        finish(*supervision->returned);
    finish({.outcome = Outcome::Returned,
            .exitStatus = status & 0xff,
            .message = sentence("The program called exit({0}).", status)});
}

/// A large frame can fault well beyond the stack's end.
bool isBeyondStack(std::uintptr_t address) {
    const std::uintptr_t depth = supervision->stackTop - address;
    return supervision->stackSize / 2 < depth && depth < supervision->stackSize + (std::uintptr_t{1} << 30);
}

void reportFault(host::Fault fault) {
    const Program& program = supervision->program;
    RunEvent event{.kind = RunEvent::Kind::Faulted};
    if (const std::uint32_t index = *program.currentSite; index < program.sites.size())
        event.location = program.sites[index].location;
    event.address = fault.address;
    event.isStackOverflow = fault.isUnmapped && isBeyondStack(*fault.address);
    supervision->channel.report(event);
}

void startClock(const RunJob& job, Channel& channel) {
    channel.setTimeLimit(job.clock == Clock::Wall ? job.timeout : noTimeLimit);
    if (job.clock == Clock::Processor)
        host::limitProcessorTime(job.timeout);
}

} // namespace

void supervise(Program program, const RunJob& job, Channel& channel) {
    supervision =
        new Supervision{std::move(program), channel, reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)),
                        host::limitOf(host::Limit::Stack)};
    Supervision& state = *supervision;
    if (job.streamsLines)
        std::setvbuf(stdout, nullptr, _IOLBF, 0);
    // The program's `new` is to throw, as it does anywhere else.
    std::set_new_handler(nullptr);
    host::callOnExit(onExit);
    host::watchSignals(reportFault);
    channel.report(RunEvent{.kind = RunEvent::Kind::Running});
    startClock(job, channel);
    state.returned = state.program.call(state.program.allocators);
    state.program.allocators.setInForce(true);
    std::exit(state.returned->exitStatus.value_or(0));
}

void stopAtSite(std::uint32_t index) {
    supervision->program.allocators.setInForce(false);
    const Site& site = supervision->program.sites[index];
    finish({.outcome = site.outcome, .location = site.location, .message = site.message});
}

} // namespace irloom
