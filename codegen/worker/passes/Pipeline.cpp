#include "codegen/common/PassedName.h"
#include "codegen/jobs/PipelineJob.h"
#include "codegen/worker/channel/Perform.h"
#include "codegen/worker/channel/Source.h"
#include "codegen/worker/passes/MachineTimeline.h"
#include "codegen/worker/passes/Options.h"
#include "codegen/worker/passes/Recorder.h"
#include "codegen/worker/passes/StepProver.h"
#include "model/core/Names.h"
#include "model/core/Refusal.h"
#include "model/diagnostics/VerifierReport.h"
#include "model/edits/module/AllowOptimisation.h"
#include "model/text/splice/TextUpdate.h"

#include <cstdio>
#include <iostream>

namespace irloom {

namespace {

using Failure = PipelineResult::Failure;

std::vector<Diagnostic> obstaclesIn(const Source& source) {
    std::vector<Diagnostic> problems = problemsOf(source);
    std::erase_if(problems,
                  [](const Diagnostic& each) { return each.severity != Severity::Error && !isUnfinished(each); });
    return problems;
}

[[noreturn]] void runPipeline(const PipelineJob& job, const Plugins& plugins, Channel& channel);

/// The worker ends without destroying anything, and a later pass may crash.
void flushOutput() {
    llvm::outs().flush();
    std::cout.flush();
    std::fflush(stdout);
}

/// Replies with `result`, and what the code generator does to the module after it.
[[noreturn]] void goOnToMachine(const PipelineJob& job, const Source& source, PipelineResult result, Channel& channel) {
    channel.report(PassEvent{.phase = PassEvent::Phase::Generating});
    // Looking at each function after each pass takes its time too.
    channel.setTimeLimit(3 * limitsForCompiling(job.source.size()).time);
    if (source.error)
        channel.reply<PipelineJob>({Failure::Pass, source.error->message});
    if (llvm::Error error = generateInSteps(*source.snapshot, job, result))
        channel.reply<PipelineJob>({Failure::Module, llvm::toString(std::move(error))});
    channel.reply<PipelineJob>(result);
}

class Session {
public:
    Session(const PipelineJob& job, const Plugins& plugins, const Source& source, Channel& channel)
        : m_job(job), m_plugins(plugins), m_map(source.map), m_snapshot(*source.snapshot), m_channel(channel),
          m_identities(m_snapshot), m_shells(module()) {
        if (job.printsFor || job.machine)
            m_update.emplace(m_snapshot, Reach{.isEverything = true});
        // The timeline has LLVM's own numbers, as ids go stale while passes run.
        m_snapshot.annotations().localNumbers.clear();
        // What the passes make of the module holds for this layout alone.
        if (!std::exchange(m_snapshot.annotations().statesLayout, true))
            m_result.assumedLayout = module().getDataLayoutStr();
        m_result.optNoneCount = countOptNone(module());
        if (job.borrowsHostTarget)
            borrowHostTarget(module());
        if (!job.stopAfter)
            m_recorder.emplace(module(), job.recordsCode ? &m_identities : nullptr, m_shells);
        if (m_recorder && job.proofBudget)
            proveEachStep();
    }

    [[noreturn]] void run() {
        auto pipeline = optimise(module(), m_job, m_plugins,
                                 {.starting = std::bind_front(&Session::announce, this),
                                  .ended = std::bind_front(&Session::follow, this),
                                  .remarked = std::bind_front(&Session::note, this)});
        if (!pipeline)
            m_channel.reply<PipelineJob>({Failure::Pipeline, llvm::toString(pipeline.takeError())});
        if (m_recorder)
            m_result.timeline = m_recorder->finish(m_passesRun);
        m_result.timeline.pipeline = *pipeline;
        finish();
    }

private:
    llvm::Module& module() const { return m_snapshot.module(); }

    void proveEachStep() {
        m_prover.emplace(module(), m_shells, *m_job.proofBudget, std::bind_front(&Channel::setTimeLimit, &m_channel));
        m_recorder->onStep = [this](PassStep& step, const PassRun& run) {
            m_prover->judge(step, run.function != nullptr);
            m_channel.setTimeLimit(m_job.patience);
        };
    }

    void announce(const PassRun& run) {
        // Telling of each of many thousands of quick passes, or starting the clock for it, would slow them.
        constexpr std::size_t manyRuns = 1000;
        m_runsInARow = std::exchange(m_lastPass, run.pass) == run.pass ? m_runsInARow + 1 : 0;
        const auto now = std::chrono::steady_clock::now();
        const bool isDue = now - m_clockStart > m_job.patience / 100;
        if (isDue || m_runsInARow <= manyRuns)
            m_channel.report(PassEvent{run.pass, run.functions.empty() ? "" : run.functions.front(), run.passesRun,
                                       m_runsInARow >= manyRuns, run.plugin, PassEvent::Phase::Running});
        if (isDue) {
            m_channel.setTimeLimit(m_job.patience);
            m_clockStart = now;
        }
    }

    void follow(const PassRun& run, bool mayHaveChanged) {
        flushOutput();
        m_passesRun = run.passesRun;
        if (run.function)
            m_shells.afterPassOn(*run.function);
        if (m_job.verifiesEachPass && mayHaveChanged)
            verifyAfter(run);
        if (m_recorder && mayHaveChanged) {
            m_recorder->afterPass(run);
        } else if (m_recorder) {
            m_recorder->afterIdlePass();
        } else if (m_passesRun == m_job.stopAfter) {
            m_shells.erase(module());
            finish();
        }
    }

    void verifyAfter(const PassRun& run) {
        for (const llvm::Function& function : module()) {
            if ((run.function && run.function != &function) || !m_shells.isLiveDefinition(function))
                continue;
            if (const std::optional<std::string> complaint = whyInvalid(function))
                m_channel.reply<PipelineJob>({Failure::Pass, sentence("The pass {0} left {1} invalid: {2}", run.pass,
                                                                      readableFunction(nameOf(function)), *complaint)});
        }
    }

    void note(Remark remark, llvm::function_ref<const llvm::Instruction*()> findSubject) {
        if (!m_recorder || !m_recorder->hasRoomForRemark())
            return;
        if (const llvm::Instruction* subject = findSubject()) {
            remark.subject = m_identities.idOf(*subject).as<InstructionId>();
            remark.line = m_identities.isOriginal(remark.subject) ? m_map.locationOf(remark.subject).line : 0;
        }
        m_recorder->note(std::move(remark));
    }

    [[noreturn]] void finish() {
        m_channel.setTimeLimit(limitsForReading(m_job.source.size()).time);
        const std::optional<std::string> complaint = whyInvalid(module());
        if (complaint && !m_job.verifiesEachPass) {
            PipelineJob again = m_job;
            again.verifiesEachPass = true;
            runPipeline(again, m_plugins, m_channel);
        }
        if (complaint)
            m_channel.reply<PipelineJob>(
                {Failure::Pass, sentence("The passes left the module invalid: {0}", *complaint)});
        if (m_update) {
            m_identities.rebind(m_snapshot);
            m_update->finish(Crowding::Renumber, [](TextWriter::Flip flip) { flip(); });
            const std::string& text = m_snapshot.text().whole();
            m_result.text = m_job.printsFor == Purpose::Save ? text : withoutDirectives(text);
        }
        if (m_job.machine)
            goOnToMachine(m_job, readSource(m_result.text), m_result, m_channel);
        m_channel.reply<PipelineJob>(m_result);
    }

    const PipelineJob& m_job;
    const Plugins& m_plugins;
    const SourceMap& m_map;
    Snapshot& m_snapshot;
    Channel& m_channel;
    Identities m_identities;
    Shells m_shells;
    std::optional<TextUpdate> m_update;
    std::optional<Recorder> m_recorder;
    std::optional<StepProver> m_prover;
    PipelineResult m_result;
    std::size_t m_passesRun = 0;
    std::string m_lastPass;
    std::size_t m_runsInARow = 0;
    std::chrono::steady_clock::time_point m_clockStart;
};

void runPipeline(const PipelineJob& job, const Plugins& plugins, Channel& channel) {
    channel.report(PassEvent());
    const Source source = readSource(job.source);
    const std::vector<Diagnostic> obstacles = obstaclesIn(source);
    if (!obstacles.empty())
        channel.reply<PipelineJob>({Failure::Module,
                                    hasErrors(obstacles)
                                        ? "Passes need a valid module."
                                        : "The module is unfinished, and passes would delete what is left to do.",
                                    obstacles});
    if (job.machine && llvm::StringRef(job.pipeline).trim().empty())
        goOnToMachine(job, source,
                      {.timeline = {.instructionsBefore = source.snapshot->module().getInstructionCount()}}, channel);
    Session(job, plugins, source, channel).run();
}

} // namespace

void perform(const PipelineJob& job, Channel& channel) {
    Plugins plugins([&channel](const PassEvent& event) {
        flushOutput();
        channel.report(event);
    });
    // A plugin may bring options of its own.
    llvm::Error error = plugins.load(job.extras.plugins);
    if (error || (error = setOptions(job.extras.options)))
        channel.reply<PipelineJob>({Failure::Pipeline, llvm::toString(std::move(error))});
    if (job.listsPluginPasses)
        channel.reply<PipelineJob>({.pluginPasses = plugins.findPasses()});
    runPipeline(job, plugins, channel);
}

} // namespace irloom
