#include "codegen/worker/run/PreparedCall.h"

#include "codegen/worker/platform/ForeignLibrary.h"
#include "codegen/worker/run/Harness.h"
#include "codegen/worker/run/LargeValues.h"
#include "codegen/worker/run/Pruning.h"
#include "codegen/worker/run/Startup.h"
#include "codegen/worker/run/StepperLibrary.h"
#include "model/core/Names.h"
#include "model/core/Refusal.h"
#include "model/query/FindFunction.h"

#include <llvm/IR/DebugInfo.h>

namespace irloom {

void PreparedCall::orRefuse(llvm::Error error) const {
    if (error)
        m_channel.reply<RunJob>({.message = llvm::toString(std::move(error))});
}

template <class T>
T PreparedCall::orRefuse(llvm::Expected<T> result) const {
    orRefuse(result.takeError());
    return std::move(*result);
}

PreparedCall::PreparedCall(const RunJob& job, Channel& channel, const std::function<void(const Source&)>& beforeChanges)
    : m_job(job), m_channel(channel), m_source(readSource(job.source)) {
    if (m_source.error)
        refuseForErrors();
    if (beforeChanges)
        beforeChanges(m_source);
    const Fitted fitted = job.harness ? orRefuse(fitIntoHarness(snapshot(), *job.harness)) : Fitted();
    const auto refuseMisfit = [&](const std::string& name) {
        if (const auto found = fitted.misfits.find(name); found != fitted.misfits.end())
            orRefuse(refuse("{0}", found->second));
    };
    refuseMisfit(bareName(job.function.value_or("main")));
    m_function = orRefuse(findDefinition(module(), job.function.value_or("main"), "run"));
    std::vector<std::string> words{job.programName};
    llvm::append_range(words, job.arguments);
    llvm::append_range(m_arguments, runsAsProgram() ? commandLineArguments(*m_function, words)
                                                    : orRefuse(typedArguments(*m_function, job.arguments)));

    dropWhatCannotRun();
    for (const llvm::Function& function : module())
        refuseMisfit(function.getName().str());
    llvm::StripDebugInfo(module());
    refuseForErrors();

    keepLargeValuesInMemory(snapshot());
    orRefuse(lowerStartup(module()));
    orRefuse(supplyForeignLibrary(snapshot()));
    if (job.engine == Engine::Step)
        orRefuse(supplyStepperLibrary(snapshot()));
    dropWhatCannotRun();
}

void PreparedCall::dropWhatCannotRun() {
    std::vector<llvm::Constant*> roots = hiddenRoots(module());
    roots.insert(roots.end(), m_arguments.begin(), m_arguments.end());
    roots.push_back(m_function);
    keepOnly(snapshot(), reachableFrom(roots));
}

RunEvent PreparedCall::startEvent() const {
    return {.kind = RunEvent::Kind::Compiling,
            .returnType = nameOf(*m_function->getReturnType()),
            .warnings = m_source.upgrade ? m_source.upgrade->warnings : std::vector<Diagnostic>()};
}

void PreparedCall::refuseForErrors() const {
    std::vector<Diagnostic> errors = problemsOf(m_source);
    std::erase_if(errors, [](const Diagnostic& problem) { return problem.severity != Severity::Error; });
    if (errors.empty())
        return;
    RunResult refusal{.location = errors[0].location, .message = errors[0].message, .problems = errors};
    // What was upgraded may be the cause.
    if (m_source.upgrade)
        llvm::append_range(refusal.problems, m_source.upgrade->warnings);
    m_channel.reply<RunJob>(refusal);
}

} // namespace irloom
