#include "codegen/client/PipelineRunner.h"

#include "codegen/client/Awaited.h"
#include "codegen/common/PassedName.h"
#include "model/core/Refusal.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace irloom {

void PipelineRunner::start(const PipelineJob& job, Continuation then) {
    m_progress = {};
    m_plugins = job.extras.plugins;
    m_printed.clear();
    m_isPrintedCut = false;
    m_then = std::move(then);
    const auto deliver = [this](Answer<PipelineJob> answer) {
        PipelineResult result = answer.reply() ? std::move(*answer.reply()) : explain(*answer.failure());
        result.printed = std::move(m_printed);
        result.isPrintedCut = m_isPrintedCut;
        std::exchange(m_then, {})(std::move(result));
    };
    m_handle = m_pool.start(job, {.limits = limitsForReading(job.source.size())},
                            {.answered = deliver,
                             .reported = [this](const PassEvent& event) { m_progress = event; },
                             .printed = [this](const QByteArray& bytes, Stream) { m_printed += bytes.toStdString(); },
                             .outputCut = [this] { m_isPrintedCut = true; }});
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
    if (m_progress.phase == PassEvent::Phase::Reading)
        return {Module, unreadable(failure).message};
    if (m_progress.phase == PassEvent::Phase::Generating)
        return {Pass, notCompiled(failure)};
    std::string cause = failure.describe();
    if (!m_progress.plugin.empty() && cause.starts_with("LLVM ") && failure.cause != WorkerFailure::Cause::FatalError)
        cause.replace(0, 4, "it");
    const auto files =
        llvm::map_range(m_plugins, [](const std::string& path) { return llvm::sys::path::filename(path); });
    const std::string loaded = m_plugins.empty() ? "" : sentence(" Plugins loaded: {0}.", llvm::join(files, ", "));
    if (m_progress.phase == PassEvent::Phase::Building)
        return {Pass, sentence("The pipeline could not be put together: {0}.{1}", cause, loaded)};
    if (m_progress.phase != PassEvent::Phase::Running)
        return {Pass,
                sentence("The plugin {0} failed while {1}: {2}.", m_progress.plugin,
                         m_progress.phase == PassEvent::Phase::Loading ? "it was loaded" : "it registered its passes",
                         cause)};
    return {Pass, sentence("The pass {0}{1} failed on {2}{3}: {4}.{5}", m_progress.pass,
                           m_progress.plugin.empty() ? "" : " of the plugin " + m_progress.plugin,
                           m_progress.function.empty() ? "the module" : readableFunction(m_progress.function),
                           m_progress.isOneOfMany ? " or a later function" : "", cause,
                           m_progress.plugin.empty() ? loaded : "")};
}

} // namespace irloom
