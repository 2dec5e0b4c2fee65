#pragma once

#include "codegen/client/JobHandle.h"
#include "codegen/client/Worker.h"
#include "codegen/jobs/Wire.h"

#include <functional>

namespace irloom {

struct JobOptions {
    Limits limits;
    Streams streams = Streams::Captured;
    /// The standard input, where streams are captured.
    std::string input;
};

template <class Job>
struct Answer {
    std::variant<typename Job::Reply, WorkerFailure> result;

    typename Job::Reply* reply() { return std::get_if<0>(&result); }
    const WorkerFailure* failure() const { return std::get_if<1>(&result); }
};

/// Each is called from the event loop, and may be left out.
template <class Job>
struct JobHandlers {
    std::function<void(Answer<Job>)> answered;
    std::function<void(const typename Job::Event&)> reported;
    std::function<void(const QByteArray&, Stream)> printed;
    std::function<void()> outputCut;
};

/// Does whatever can crash or hang in worker processes, side by side, one for each job.
class WorkerPool : public QObject {
    Q_OBJECT
public:
    explicit WorkerPool(QObject* parent = nullptr);

    /// From now on one worker is kept started, so that a job need not wait for LLVM to load.
    void keepOneAhead();

    /// Returns at once.
    template <class Job>
    JobHandle start(const Job& job, const JobOptions& options, JobHandlers<Job> handlers);

private:
    Worker& takeWorker(Streams streams);
    void startSpare();

    template <class Job>
    static Answer<Job> answerOf(const Worker::Ending& ending);

    bool m_keepsOneAhead = false;
    Worker* m_spare = nullptr;
};

template <class Job>
JobHandle WorkerPool::start(const Job& job, const JobOptions& options, JobHandlers<Job> handlers) {
    Worker& worker = takeWorker(options.streams);
    JobHandle handle(worker);
    if (handlers.printed)
        connect(&worker, &Worker::printed, handle.context(), std::move(handlers.printed));
    if (handlers.outputCut)
        connect(&worker, &Worker::outputCut, handle.context(), std::move(handlers.outputCut));
    if (handlers.reported)
        connect(&worker, &Worker::reported, handle.context(), [report = handlers.reported](const std::string& bytes) {
            if (const auto event = wire::decode<typename Job::Event>(bytes))
                report(*event);
        });
    if (handlers.answered)
        connect(&worker, &Worker::ended, handle.context(),
                [answer = handlers.answered](const Worker::Ending& ending) { answer(answerOf<Job>(ending)); });
    worker.begin({std::string(Job::kind), options.limits, wire::encode(job)}, options.input);
    return handle;
}

template <class Job>
Answer<Job> WorkerPool::answerOf(const Worker::Ending& ending) {
    if (const auto* failure = std::get_if<WorkerFailure>(&ending))
        return {*failure};
    if (auto reply = wire::decode<typename Job::Reply>(std::get<std::string>(ending)))
        return {std::move(*reply)};
    return {WorkerFailure{.cause = WorkerFailure::Cause::FatalError, .detail = "its answer was damaged"}};
}

} // namespace irloom
