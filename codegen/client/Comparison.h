#pragma once

#include "codegen/client/PipelineRunner.h"
#include "codegen/client/Runner.h"
#include "model/query/Expectation.h"

namespace irloom {

/// Makes one call in the JIT before and after a pipeline, and looks for the step that changes what it does.
/// Destroying it cancels it.
class Comparison : public QObject {
    Q_OBJECT

public:
    struct Verdict {
        enum class Kind : std::uint8_t { Same, Differs, Undecided };
        Kind kind = Kind::Undecided;
        /// The index of the first step after which the call differs.
        std::optional<std::size_t> step;
        /// Sentences: what was seen, and what the stepper made of the original.
        std::string text;
    };

    /// `result`, with its text, is what `job` gave. It outlives the comparison.
    Comparison(PipelineJob job, const PipelineResult& result, Expectation call, WorkerPool& pool);

Q_SIGNALS:
    void concluded(const irloom::Comparison::Verdict& verdict);

private:
    /// All that a caller could notice.
    struct Behaviour {
        RunResult result;
        QByteArray output;

        bool isLike(const Behaviour& other) const;
        /// A clause. It tells of the output if that differs from the other's.
        std::string describe(const Behaviour& other) const;
    };
    using Continuation = std::function<void(const Behaviour&)>;

    void run(const std::string& source, Engine engine, const Continuation& then);
    void runOptimised();
    void confirmOriginal(const Behaviour& optimised);
    void search(std::size_t same, std::size_t different, const Behaviour& atDifferent);
    void conclude(Verdict verdict);

    PipelineJob m_job;
    const PipelineResult& m_result;
    Expectation m_call;
    Runner m_runner;
    PipelineRunner m_replayer;
    QByteArray m_output;
    Behaviour m_original;
};

} // namespace irloom
