#include "codegen/client/PipelineRunner.h"

#include "codegen/client/Awaited.h"
#include "model/core/Refusal.h"

namespace irloom {

void PipelineRunner::start(const PipelineJob& job, Continuation then) {
    m_progress = {};
    m_then = std::move(then);
    const auto deliver = [this](Answer<PipelineJob> answer) {
        std::exchange(m_then, {})(answer.reply() ? std::move(*answer.reply()) : explain(*answer.failure()));
    };
    m_handle = m_pool.start(job, {.limits = limitsForReading(job.source.size())},
                            {.answered = deliver,
                             .reported = [this](const PassEvent& event) { m_progress = event; },
                             .printed = [this](const QByteArray& bytes, Stream) { Q_EMIT printed(bytes); }});
}

PipelineResult PipelineRunner::await(const PipelineJob& job) {
    Awaited<PipelineResult> result;
    start(job, result.receiver());
    return result.wait();
}

void PipelineRunner::drop() {
    m_handle = {};
    m_then = {};
}

PipelineResult PipelineRunner::explain(const WorkerFailure& failure) const {
    using enum PipelineResult::Failure;
    if (failure.cause == WorkerFailure::Cause::Cancelled)
        return {Cancelled, m_progress.pass.empty() ? "Cancelled." : sentence("Cancelled in {0}.", m_progress.pass)};
    if (m_progress.pass.empty())
        return {Module, unreadable(failure).message};
    return {Pass, sentence("The pass {0} failed on {1}{2}: {3}.", m_progress.pass,
                           m_progress.function.empty() ? "the module" : m_progress.function,
                           m_progress.isOneOfMany ? " or a later function" : "", failure.describe())};
}

} // namespace irloom
