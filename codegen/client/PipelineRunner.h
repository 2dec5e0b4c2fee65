#pragma once

#include "codegen/client/WorkerPool.h"
#include "codegen/jobs/PipelineJob.h"

namespace irloom {

/// Runs one pipeline at a time in a worker, and names the pass or the plugin if that worker does not survive it.
class PipelineRunner : public QObject {
    Q_OBJECT

public:
    using Continuation = std::function<void(PipelineResult)>;

    explicit PipelineRunner(WorkerPool& pool) : m_pool(pool) {}

    /// Returns at once. A pipeline still under way is dropped, and is not heard of again.
    void start(const PipelineJob& job, Continuation then);
    /// Returns when the pipeline has ended. Not for the window, which never waits.
    PipelineResult await(const PipelineJob& job);
    /// The continuation follows within a moment.
    void cancel() { m_handle.cancel(); }
    void drop();
    bool isRunning() const { return static_cast<bool>(m_then); }
    /// The last pass that started. It has no name before the first.
    const PassEvent& progress() const { return m_progress; }

private:
    PipelineResult explain(const WorkerFailure& failure) const;

    WorkerPool& m_pool;
    JobHandle m_handle;
    Continuation m_then;
    PassEvent m_progress;
    std::vector<std::string> m_plugins;
    std::string m_printed;
    bool m_isPrintedCut = false;
};

} // namespace irloom
