#include "codegen/linux/Processes.h"

#include "codegen/linux/Limits.h"

#include <QProcess>

#include <fcntl.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>

namespace irloom::host {

ProcessId currentProcess() {
    return getpid();
}

std::chrono::milliseconds processorTimeOf(ProcessId process) {
    clockid_t clock{};
    timespec used{};
    if (clock_getcpuclockid(static_cast<pid_t>(process), &clock) == 0)
        clock_gettime(clock, &used);
    return std::chrono::milliseconds((used.tv_sec * 1000) + (used.tv_nsec / 1'000'000));
}

void askToEnd(ProcessId process) {
    kill(static_cast<pid_t>(process), SIGTERM);
}

void killProcess(ProcessId process) {
    kill(static_cast<pid_t>(process), SIGKILL);
}

void killGroupOf(ProcessId leader) {
    killpg(static_cast<pid_t>(leader), SIGKILL);
}

void endWithParent() {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

void prepareWorker(QProcess& process, int socket, bool leadsGroup) {
    // Page faults are a sixth of the work on a large module, unless the heap grows in huge pages.
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    if (!environment.contains("GLIBC_TUNABLES"))
        environment.insert("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=16777216");
    process.setProcessEnvironment(environment);
    process.setChildProcessModifier([socket, leadsGroup] {
        fcntl(socket, F_SETFD, 0);
        if (leadsGroup)
            setpgid(0, 0);
    });
}

void prepareCompiler(QProcess& process, std::uint64_t memoryBytes) {
    process.setChildProcessModifier([memoryBytes] {
        endWithParent();
        lowerLimit(Limit::Addresses, memoryBytes);
    });
}

std::uintptr_t environmentAddress() {
    return reinterpret_cast<std::uintptr_t>(environ);
}

void callOnExit(void (*handler)(int status, void*)) {
    on_exit(handler, nullptr);
}

} // namespace irloom::host
