#include "codegen/client/Runner.h"

#include "codegen/linux/Signals.h"
#include "model/core/Refusal.h"

namespace irloom {
namespace {

using Cause = WorkerFailure::Cause;

/// Generating code takes about this many times as long as reading.
constexpr int compileFactor = 10;

std::string causeOfCrash(int signal, const RunEvent& event) {
    constexpr std::uintptr_t pageSize = 4096;
    if (event.isStackOverflow)
        return "The stack overflowed, by endless recursion or a very large alloca";
    if (event.address && *event.address < pageSize)
        return "A null pointer was used";
    if (event.address)
        return sentence("The memory at {0:x} may not be used in this way", *event.address);
    if (host::meaningOf(signal) == host::Signal::Division)
        return "An integer division was by zero, or overflowed";
    return host::meaningOf(signal) == host::Signal::Abort ? "The program aborted" : "The program crashed";
}

} // namespace

Runner::Runner(WorkerPool& pool, QObject* parent) : QObject(parent), m_pool(pool) {}

void Runner::start(const RunJob& job, JobOptions options) {
    options.limits.time = limitsForReading(compileFactor * (job.source.size() + job.linking.size())).time;
    m_isRunning = true;
    m_timeout = job.timeout;
    m_start = {};
    m_lastEvent.reset();
    m_handle = m_pool.start(job, options,
                            {.answered = std::bind_front(&Runner::finish, this),
                             .reported = std::bind_front(&Runner::note, this),
                             .printed = std::bind_front(&Runner::printed, this),
                             .outputCut = std::bind_front(&Runner::outputCut, this)});
}

void Runner::stop() {
    m_handle.cancel();
}

void Runner::note(const RunEvent& event) {
    m_lastEvent = event;
    if (event.kind == RunEvent::Kind::Compiling)
        m_start = event;
}

void Runner::finish(Answer<RunJob> answer) {
    m_isRunning = false;
    RunResult result = answer.reply() ? *answer.reply() : explain(*answer.failure());
    result.type = m_start.returnType;
    result.warnings = m_start.warnings;
    Q_EMIT finished(result);
}

RunResult Runner::explain(const WorkerFailure& failure) const {
    if (failure.cause == Cause::Cancelled)
        return {.outcome = Outcome::Stopped, .message = "Stopped."};
    if (!m_lastEvent)
        return {.message = unreadable(failure).message};
    if (m_lastEvent->kind == RunEvent::Kind::Compiling)
        return {.message = sentence("The module cannot be compiled for this machine: {0}.", failure.describe())};
    return explainWhileRunning(failure);
}

RunResult Runner::explainWhileRunning(const WorkerFailure& failure) const {
    if (failure.cause == Cause::TimeLimit ||
        (failure.cause == Cause::Signal && host::meaningOf(failure.code) == host::Signal::OutOfTime))
        return {.outcome = Outcome::Timeout,
                .message =
                    sentence("The run did not end within {0}. Is there an endless loop?", describeDuration(m_timeout))};
    if (failure.cause == Cause::Exited)
        return {.outcome = Outcome::Returned,
                .exitStatus = failure.code,
                .message = sentence("The program exited with status {0}.", failure.code)};
    if (failure.cause == Cause::Signal)
        return {.outcome = Outcome::Crashed,
                .location = m_lastEvent->location,
                .message = sentence("{0} ({1}).", causeOfCrash(failure.code, *m_lastEvent),
                                    host::describeSignal(failure.code))};
    return {.outcome = Outcome::Crashed, .message = sentence("The run broke down: {0}.", failure.describe())};
}

} // namespace irloom
