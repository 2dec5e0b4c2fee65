#include "codegen/client/DiffRunner.h"

#include "model/core/Refusal.h"

namespace irloom {

void DiffRunner::comparePipelines(PipelineJob job, const std::string& second, Continuation then) {
    drop();
    m_then = std::move(then);
    job.printsFor = Purpose::Save;
    job.recordsCode = false;
    runSide(job, [this, job, second](const std::string& before) mutable {
        job.pipeline = second;
        runSide(job, [this, before](std::string after) { compare({before, std::move(after)}, "The first result"); });
    });
}

void DiffRunner::runSide(const PipelineJob& job, const std::function<void(std::string)>& then) {
    m_runner.start(job, [this, then, pipeline = job.pipeline](PipelineResult result) {
        m_printed += result.printed;
        if (result)
            then(std::move(result.text));
        else
            fail(result.failure, pipeline.empty() ? result.message : pipeline + ": " + result.message,
                 std::move(result.obstacles));
    });
}

void DiffRunner::compareFile(const std::string& path, const ClangOptions& clang, DiffJob job, Continuation then) {
    drop();
    m_then = std::move(then);
    m_load = std::make_unique<UnitLoad>("", std::vector{UnitRequest{path}}, clang);
    connect(m_load.get(), &UnitLoad::finished, this,
            [this, path, job = std::move(job)](const LoadedUnits& loaded) mutable {
                if (loaded.units.empty()) {
                    llvm::StringRef cause = loaded.failure->problem.message;
                    cause.consume_front("Cannot link " + path + ": ");
                    return fail(PipelineResult::Failure::Module, sentence("Cannot compare with {0}. {1}", path, cause));
                }
                job.before = loaded.units.front().source;
                compare(job, path);
            });
}

void DiffRunner::compare(DiffJob job, const std::string& firstName) {
    job.recordsCode = true;
    const auto deliver = [this, job, firstName](Answer<DiffJob> answer) {
        if (const WorkerFailure* failure = answer.failure())
            return fail(PipelineResult::Failure::Module, sentence("The comparison failed: {0}.", failure->describe()));
        ModuleDifference& difference = *answer.reply();
        if (!difference.errors.empty())
            return fail(PipelineResult::Failure::Module,
                        sentence("{0} does not parse.", difference.errorsAreInAfter ? "The document" : firstName),
                        {difference.errors.front()});
        PipelineResult run{.timeline = std::move(difference.timeline), .text = job.after, .printed = m_printed};
        std::exchange(m_then, {})({std::move(run), job.before, std::move(difference)});
    };
    m_handle = m_pool.start(job, {.limits = job.limits()}, {.answered = deliver});
}

void DiffRunner::fail(PipelineResult::Failure failure, const std::string& message, std::vector<Diagnostic> obstacles) {
    std::exchange(m_then, {})(
        {{.failure = failure, .message = message, .obstacles = std::move(obstacles), .printed = m_printed}});
}

void DiffRunner::cancel() {
    const Continuation then = m_then;
    drop();
    if (then)
        then({{PipelineResult::Failure::Cancelled, "Cancelled."}});
}

void DiffRunner::drop() {
    m_runner.drop();
    m_load.reset();
    m_handle = {};
    m_then = {};
    m_printed.clear();
}

} // namespace irloom
