#pragma once

#include "codegen/client/WorkerPool.h"
#include "codegen/jobs/RunJob.h"

namespace irloom {

/// Runs one function at a time in a worker, and tells how the run ended, whatever became of that worker.
class Runner : public QObject {
    Q_OBJECT
public:
    explicit Runner(WorkerPool& pool, QObject* parent = nullptr);

    /// Returns at once. A run still under way is dropped, and is not heard of again.
    /// The limit on time in `options` is replaced by one that suits the size of the source.
    void start(const RunJob& job, JobOptions options);
    /// `finished` follows within a moment.
    void stop();
    bool isRunning() const { return m_isRunning; }

Q_SIGNALS:
    void printed(const QByteArray& bytes, irloom::Stream stream);
    /// The limit on output is passed, and no more will be reported.
    void outputCut();
    void finished(const irloom::RunResult& result);

private:
    void note(const RunEvent& event);
    void finish(Answer<RunJob> answer);
    RunResult explain(const WorkerFailure& failure) const;
    RunResult explainWhileRunning(const WorkerFailure& failure) const;

    WorkerPool& m_pool;
    JobHandle m_handle;
    bool m_isRunning = false;
    std::chrono::milliseconds m_timeout{};
    /// The event that told of compiling.
    RunEvent m_start;
    std::optional<RunEvent> m_lastEvent;
};

} // namespace irloom
