#include "codegen/linux/Signals.h"

#include <llvm/ADT/StringExtras.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>

namespace irloom::host {

namespace {

/// A signal handler has no other way to it.
void (*reportFault)(Fault) = nullptr;

void onTermination(int signal) {
    std::signal(signal, SIG_DFL);
    fflush_unlocked(stdout);
    std::raise(signal);
}

void onFault(int signal, siginfo_t* information, void*) {
    Fault fault;
    if (signal == SIGSEGV && (information->si_code == SEGV_MAPERR || information->si_code == SEGV_ACCERR))
        fault = {reinterpret_cast<std::uintptr_t>(information->si_addr), information->si_code == SEGV_MAPERR};
    reportFault(fault);
    onTermination(signal);
}

} // namespace

Signal meaningOf(int signal) {
    switch (signal) {
    case SIGFPE:
        return Signal::Division;
    case SIGABRT:
        return Signal::Abort;
    case SIGPROF:
        return Signal::OutOfTime;
    default:
        return Signal::Other;
    }
}

std::string describeSignal(int signal) {
    const char* name = sigabbrev_np(signal);
    if (!name)
        return "signal " + std::to_string(signal);
    std::string meaning = sigdescr_np(signal);
    if (llvm::isLower(meaning[1]))
        meaning[0] = llvm::toLower(meaning[0]);
    return std::string("SIG") + name + ", " + meaning;
}

void watchSignals(void (*report)(Fault)) {
    reportFault = report;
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

} // namespace irloom::host
