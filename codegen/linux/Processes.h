#pragma once

#include <chrono>
#include <cstdint>

class QProcess;

namespace irloom::host {

using ProcessId = std::int64_t;

ProcessId currentProcess();
/// Zero if it cannot be told.
std::chrono::milliseconds processorTimeOf(ProcessId process);
/// It may still write out what its program has printed.
void askToEnd(ProcessId process);
void killProcess(ProcessId process);
void killGroupOf(ProcessId leader);
/// This process is killed when the one that started it ends.
void endWithParent();

/// The child inherits `socket`. A group of its own lets irloom end what a program forks, but cannot read from the
/// terminal.
void prepareWorker(QProcess& process, int socket, bool leadsGroup);
/// The child ends with irloom, and has at most so much memory.
void prepareCompiler(QProcess& process, std::uint64_t memoryBytes);

/// The `envp` of this process.
std::uintptr_t environmentAddress();
/// The handler gets the status of `exit`, after all handlers that are registered later.
void callOnExit(void (*handler)(int status, void*));

} // namespace irloom::host
