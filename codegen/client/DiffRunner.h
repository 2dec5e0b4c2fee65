#pragma once

#include "codegen/client/PipelineRunner.h"
#include "codegen/client/UnitLoad.h"
#include "codegen/jobs/DiffJob.h"

namespace irloom {

/// Gets two modules, one pair at a time, and has a worker compare them.
class DiffRunner : public QObject {
public:
    struct Result {
        /// If that is a failure, nothing else is set. Otherwise it has the second side's text, and the timeline.
        PipelineResult run;
        std::string before;
        ModuleDifference difference;
    };
    using Continuation = std::function<void(Result)>;

    explicit DiffRunner(WorkerPool& pool) : m_pool(pool), m_runner(pool) {}

    /// These return at once, and drop what was under way. The job's own pipeline comes first, and so does the file.
    void comparePipelines(PipelineJob job, const std::string& second, Continuation then);
    void compareFile(const std::string& path, const ClangOptions& clang, DiffJob job, Continuation then);
    /// The continuation is called at once.
    void cancel();
    void drop();
    bool isRunning() const { return static_cast<bool>(m_then); }

private:
    void runSide(const PipelineJob& job, const std::function<void(std::string)>& then);
    void compare(DiffJob job, const std::string& firstName);
    void fail(PipelineResult::Failure failure, const std::string& message, std::vector<Diagnostic> obstacles = {});

    WorkerPool& m_pool;
    PipelineRunner m_runner;
    std::unique_ptr<UnitLoad> m_load;
    JobHandle m_handle;
    Continuation m_then;
    std::string m_printed;
};

} // namespace irloom
