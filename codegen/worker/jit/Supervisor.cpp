#include "codegen/worker/jit/Supervisor.h"

#include "model/core/Refusal.h"

#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

#include <array>
#include <csignal>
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
        _exit(status);
    }
    if (supervision->returned)
        finish(*supervision->returned);
    finish({.outcome = Outcome::Returned,
            .exitStatus = status & 0xff,
            .message = sentence("The program called exit({0}).", status)});
}

/// Writes out what the program has printed, and lets the signal take its course.
void onTermination(int signal) {
    std::signal(signal, SIG_DFL);
    fflush_unlocked(stdout);
    std::raise(signal);
}

/// A large frame can fault well beyond the stack's end.
bool isBeyondStack(std::uintptr_t address) {
    const std::uintptr_t depth = supervision->stackTop - address;
    return supervision->stackSize / 2 < depth && depth < supervision->stackSize + (std::uintptr_t{1} << 30);
}

void onFault(int signal, siginfo_t* information, void*) {
    const Program& program = supervision->program;
    RunEvent event{.kind = RunEvent::Kind::Faulted};
    if (const std::uint32_t index = *program.currentSite; index < program.sites.size())
        event.location = program.sites[index].location;
    if (signal == SIGSEGV && (information->si_code == SEGV_MAPERR || information->si_code == SEGV_ACCERR)) {
        event.address = reinterpret_cast<std::uintptr_t>(information->si_addr);
        event.isStackOverflow = information->si_code == SEGV_MAPERR && isBeyondStack(*event.address);
    }
    supervision->channel.report(event);
    onTermination(signal);
}

void handleSignals() {
    // The handler needs a stack of its own, to report that the program's is full.
    static std::array<char, 1 << 17> spareStack;
    const stack_t stack{.ss_sp = spareStack.data(), .ss_size = spareStack.size()};
    sigaltstack(&stack, nullptr);
    struct sigaction action{};
    action.sa_sigaction = onFault;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT})
        sigaction(signal, &action, nullptr);
    std::signal(SIGTERM, onTermination);
    std::signal(SIGPROF, onTermination);
}

void startClock(const RunJob& job, Channel& channel) {
    channel.setTimeLimit(job.clock == Clock::Wall ? job.timeout : noTimeLimit);
    if (job.clock == Clock::Processor) {
        const itimerval timer{.it_value = {job.timeout.count() / 1000, job.timeout.count() % 1000 * 1000}};
        setitimer(ITIMER_PROF, &timer, nullptr);
    }
}

std::uintptr_t stackLimit() {
    rlimit limit{};
    getrlimit(RLIMIT_STACK, &limit);
    return limit.rlim_cur;
}

} // namespace

void supervise(Program program, const RunJob& job, Channel& channel) {
    supervision = new Supervision{std::move(program), channel,
                                  reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)), stackLimit()};
    Supervision& state = *supervision;
    if (job.streamsLines)
        std::setvbuf(stdout, nullptr, _IOLBF, 0);
    // The program's `new` is to throw, as it does anywhere else.
    std::set_new_handler(nullptr);
    on_exit(onExit, nullptr);
    handleSignals();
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
