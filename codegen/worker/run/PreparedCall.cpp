#include "codegen/worker/run/PreparedCall.h"

#include "codegen/worker/platform/ForeignLibrary.h"
#include "codegen/worker/run/Coroutines.h"
#include "codegen/worker/run/LargeValues.h"
#include "codegen/worker/run/Linker.h"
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

PreparedCall::PreparedCall(const RunJob& job, Channel& channel, const Watchers& watchers)
    : m_job(job), m_channel(channel), m_units(job) {
    if (m_units[0].error || job.verifiesAll)
        refuseForErrors(0);
    for (std::size_t unit = 1; unit < m_units.count(); ++unit)
        refuseForErrors(unit);
    if (watchers.beforeChanges)
        watchers.beforeChanges(m_units[0]);
    const Fitted fitted = job.harness ? orRefuse(fitIntoHarness(snapshot(), *job.harness)) : Fitted();
    const auto refuseMisfit = [&](const std::string& name) {
        if (const auto found = fitted.misfits.find(name); found != fitted.misfits.end())
            orRefuse(refuse("{0}", found->second));
    };
    refuseMisfit(bareName(job.function.value_or("main")));
    link(fitted);
    m_function = orRefuse(findDefinition(module(), job.function.value_or("@main"), "run"));
    std::vector<std::string> words{job.programName};
    llvm::append_range(words, job.arguments);
    llvm::append_range(m_arguments, runsAsProgram() ? commandLineArguments(*m_function, words, job.engine)
                                                    : orRefuse(typedArguments(*m_function, job.arguments, job.engine)));

    dropWhatCannotRun();
    for (const llvm::Function& function : module())
        refuseMisfit(function.getName().str());
    if (watchers.beforeStripping)
        watchers.beforeStripping(module());
    llvm::StripDebugInfo(module());
    refuseForErrors(0);
    m_symbols.noteUses(m_units);
    if (job.engine == Engine::Step) {
        if (const std::optional<RunResult> obstacle = m_symbols.obstacleToStepping(module()))
            m_channel.reply<RunJob>(*obstacle);
        splitCoroutines(m_units);
    }

    keepLargeValuesInMemory(snapshot());
    orRefuse(lowerStartup(module()));
    orRefuse(supplyForeignLibrary(snapshot()));
    if (job.engine == Engine::Step)
        orRefuse(supplyStepperLibrary(snapshot()));
    dropWhatCannotRun();
}

void PreparedCall::link(const Fitted& fitted) {
    if (m_units.count() > 1) {
        if (m_job.harness)
            hideHelpers(module(), *m_job.harness, fitted);
        refuseFor(linkUnits(m_units));
    }
    m_symbols = Symbols(m_units, orRefuse(findLibraries(m_job.linking)));
}

void PreparedCall::dropWhatCannotRun() {
    std::vector<llvm::Constant*> roots = hiddenRoots(module());
    roots.insert(roots.end(), m_arguments.begin(), m_arguments.end());
    roots.push_back(m_function);
    keepOnly(snapshot(), reachableFrom(roots));
}

RunEvent PreparedCall::startEvent() const {
    RunEvent event{.kind = RunEvent::Kind::Compiling, .returnType = nameOf(*m_function->getReturnType())};
    for (std::size_t unit = 0; unit < m_units.count(); ++unit)
        llvm::append_range(event.warnings, upgradesOf(unit));
    return event;
}

std::vector<Diagnostic> PreparedCall::upgradesOf(std::size_t unit) const {
    const std::optional<Upgrade>& upgrade = m_units[unit].upgrade;
    return upgrade ? m_units.joined(unit, upgrade->warnings) : std::vector<Diagnostic>();
}

void PreparedCall::refuseForErrors(std::size_t unit) const {
    std::vector<Diagnostic> errors = m_units.joined(unit, problemsOf(m_units[unit]));
    std::erase_if(errors, [](const Diagnostic& problem) { return problem.severity != Severity::Error; });
    // What was upgraded may be the cause.
    if (!errors.empty())
        llvm::append_range(errors, upgradesOf(unit));
    refuseFor(errors);
}

void PreparedCall::refuseFor(const std::vector<Diagnostic>& problems) const {
    if (!problems.empty())
        m_channel.reply<RunJob>(
            {.location = problems[0].location, .message = problems[0].message, .problems = problems});
}

} // namespace irloom
