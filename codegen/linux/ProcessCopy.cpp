#include "codegen/linux/ProcessCopy.h"

#include "codegen/linux/Processes.h"
#include "codegen/linux/Streams.h"

#include <llvm/Support/Errno.h>

#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

namespace irloom::host {

namespace {

/// An exception must not unwind into the copy of the caller.
[[noreturn]] void liveAsCopy(pid_t original, llvm::function_ref<void(int)> work, int socket) noexcept {
    endWithParent();
    std::signal(SIGALRM, SIG_DFL);
    if (getppid() == original)
        work(socket);
    std::_Exit(EXIT_SUCCESS);
}

} // namespace

CopyEnding runInCopy(llvm::function_ref<void(int)> inCopy, llvm::function_ref<void(int)> meanwhile) {
    using enum CopyEnding::Kind;
    const auto ends = socketPair();
    if (!ends)
        return {NotStarted};
    const auto [nearEnd, farEnd] = *ends;
    const pid_t original = getpid();
    const pid_t copy = fork();
    closeSocket(copy == 0 ? nearEnd : farEnd);
    if (copy == 0)
        liveAsCopy(original, inCopy, farEnd);
    if (copy > 0)
        meanwhile(nearEnd);
    closeSocket(nearEnd);
    if (copy < 0)
        return {NotStarted};
    int status = 0;
    llvm::sys::RetryAfterSignal(-1, ::waitpid, copy, &status, 0);
    if (!WIFSIGNALED(status))
        return {Exited};
    return WTERMSIG(status) == SIGALRM ? CopyEnding{OutOfTime} : CopyEnding{Crashed, WTERMSIG(status)};
}

std::chrono::microseconds endCopyAfter(std::chrono::microseconds time) {
    const itimerval timer{.it_value = {time.count() / std::micro::den, time.count() % std::micro::den}};
    itimerval former{};
    setitimer(ITIMER_REAL, &timer, &former);
    return std::chrono::seconds(former.it_value.tv_sec) + std::chrono::microseconds(former.it_value.tv_usec);
}

} // namespace irloom::host
