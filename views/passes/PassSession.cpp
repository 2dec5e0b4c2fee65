#include "views/passes/PassSession.h"

#include "codegen/common/MachinePhases.h"
#include "codegen/jobs/Linking.h"
#include "model/core/Names.h"
#include "model/core/Refusal.h"
#include "model/query/SourceLines.h"

#include <llvm/IR/InstIterator.h>

#include <QFileInfo>

#include <span>

namespace irloom {

PassSession::PassSession(Editor& editor, WorkerPool& pool)
    : m_editor(editor), m_pool(pool), m_addOns(pool), m_differ(pool), m_runner(pool), m_prover(pool),
      m_work(editor.scheduler(), {.outdated = [this] {
                 m_runner.drop();
                 m_differ.drop();
                 m_request = {};
                 take({});
             }}) {
    connect(&editor.selection(), &Selection::functionChanged, this, [this] {
        if (hasTimeline())
            showFunction(selectedFunction());
    });
    connect(&editor.selection(), &Selection::changed, this, &PassSession::lightSelection);
    connect(&m_addOns, &PassAddOns::rebuilt, this, &PassSession::repeat);
}

void PassSession::run(const QString& pipeline) {
    begin([this, pipeline] {
        setUpJob(pipeline);
        m_job.machine = m_machine;
        m_runner.start(m_job, [this](PipelineResult result) { take(std::move(result)); });
    });
}

void PassSession::comparePipelines(const QString& first, const QString& second) {
    begin([this, first, second] {
        setUpJob(first);
        m_differ.comparePipelines(m_job, second.toStdString(),
                                  std::bind_front(&PassSession::takeComparison, this, first, second));
    });
}

void PassSession::compareWithFile(const QString& path, const QString& ownPath, const ClangOptions& clang) {
    begin([this, path, ownPath, clang] {
        m_request = {};
        m_job.pipeline.clear();
        m_job.machine.reset();
        m_differ.compareFile(
            path.toStdString(), clang,
            {.after = m_editor.document().text(),
             .ignoresDebugInfo = isCompiledByClang(path) && isCompiledByClang(ownPath)},
            std::bind_front(&PassSession::takeComparison, this, QFileInfo(path).fileName(), tr("this document")));
    });
}

void PassSession::begin(std::function<void()> request) {
    m_editor.typing().whenRead([this, request = std::move(request)] {
        m_work.begin();
        m_runner.drop();
        m_differ.drop();
        m_request = request;
        request();
        take({});
        Q_EMIT started();
    });
}

/// A timeline that the user has closed only ends, since its steps could not be got back with the new plugin.
void PassSession::repeat() {
    if (m_request && (m_stop || timeline().steps.empty())) {
        begin(m_request);
    } else if (m_request) {
        m_request = {};
        take({});
    }
}

void PassSession::setUpJob(const QString& pipeline) {
    m_job.source = m_editor.document().text();
    m_job.pipeline = pipeline.toStdString();
    m_job.borrowsHostTarget = m_borrowsHostTarget;
    m_job.extras = m_addOns.extras();
    m_job.machine.reset();
}

void PassSession::cancel() {
    m_runner.cancel();
    m_differ.cancel();
}

void PassSession::takeComparison(const QString& before, const QString& after, DiffRunner::Result result) {
    if (!result.run)
        return take(std::move(result.run));
    m_job.source = std::move(result.before);
    take(std::move(result.run), Sides{before, after, std::move(result.difference)});
}

void PassSession::take(PipelineResult result, std::optional<Sides> sides) {
    m_stop.reset();
    m_lit = IrOrigin::None;
    m_result = std::move(result);
    m_sides = std::move(sides);
    prove();
    const std::vector<std::string> changed = timeline().changedFunctions();
    m_function = selectedFunction();
    if (!changed.empty() && !llvm::is_contained(changed, m_function))
        m_function = changed.front() == globalsName ? changed.back() : changed.front();
    Q_EMIT resultChanged();
    Q_EMIT stopsChanged();
    goTo(changed.empty() ? std::nullopt : std::optional(firstStopToShow()));
    lightSelection();
}

PassSession::Stop PassSession::firstStopToShow() const {
    const std::vector<Stop> all = stops();
    const auto selection = std::ranges::find_if(all, [this](Stop stop) {
        return stepAt(stop) && isBelowIr(stop) && stepAt(stop)->changeOf(m_function) &&
               phaseOf(stepAt(stop)->pass) == MachinePhase::Selection;
    });
    return selection == all.end() ? all.back() : *selection;
}

bool PassSession::isBelowIr(Stop stop) const {
    const PassStep* step = stepAt(stop);
    return step ? step->isOfCodeGenerator : stop > 0 && generatesCode();
}

void PassSession::light(IrOrigin origin) {
    m_lit = origin;
    Q_EMIT litChanged();
}

/// After a pipeline, the code generator gets other instructions than the document's.
void PassSession::lightSelection() {
    const llvm::Instruction* selected = m_editor.snapshot().find(m_editor.selection().current().as<InstructionId>());
    if (!selected || !generatesCode() || !timeline().pipeline.empty() || nameOf(*selected->getFunction()) != m_function)
        return;
    std::uint32_t number = 0;
    for (const llvm::Instruction& each : llvm::instructions(*selected->getFunction())) {
        ++number;
        if (&each == selected)
            return light(IrOrigin{number});
    }
}

void PassSession::prove() {
    if (timeline().steps.empty() || m_sides || isBelowIr(1))
        return m_prover.drop();
    PipelineJob job = m_job;
    job.printsFor.reset();
    job.machine.reset();
    job.proofBudget = std::chrono::seconds(1);
    m_prover.start(job, std::bind_front(&PassSession::takeVerdicts, this));
}

void PassSession::takeVerdicts(const PipelineResult& proved) {
    const auto identity = [](const PassStep& step) { return std::tie(step.pass, step.function, step.passesRun); };
    std::vector<PassStep>& all = m_result.timeline.steps;
    const std::span steps(all.begin(), std::ranges::find(all, true, &PassStep::isOfCodeGenerator));
    const bool isSameRun = std::ranges::equal(steps, proved.timeline.steps, {}, identity, identity);
    for (const auto [index, step] : llvm::enumerate(steps)) {
        step.verdict =
            isSameRun ? proved.timeline.steps[index].verdict.value_or(ProofVerdict::Unknown) : ProofVerdict::Unknown;
        if (isSameRun)
            step.reason = proved.timeline.steps[index].reason;
        else
            step.reason = proved ? "The passes did something else when they ran again."
                                 : "The run that was to prove the steps failed. " + proved.message;
    }
    Q_EMIT judged();
}

std::optional<ProofVerdict> PassSession::verdictAt(Stop stop) const {
    if (const PassStep* step = stepAt(stop))
        return step->verdict;
    if (stop == 0 || timeline().steps.empty() || generatesCode())
        return std::nullopt;
    // A later step may take back what a wrong one did, and a bound need not carry over from step to step.
    const std::optional<ProofVerdict> worst =
        std::ranges::max_element(timeline().steps, {}, &PassStep::verdict)->verdict;
    return !worst || worst == ProofVerdict::Proved ? worst : ProofVerdict::Unknown;
}

std::string PassSession::selectedFunction() const {
    const llvm::Function* function = m_editor.snapshot().find(m_editor.selection().function());
    return function ? nameOf(*function) : std::string();
}

const PassStep* PassSession::stepAt(Stop stop) const {
    return stop > 0 && stop <= timeline().steps.size() ? &timeline().steps[stop - 1] : nullptr;
}

QString PassSession::titleOf(Stop stop) const {
    if (m_sides)
        return tr("%1 → %2").arg(m_sides->before, m_sides->after);
    if (const PassStep* step = stepAt(stop)) {
        const std::string phase = step->isOfCodeGenerator ? phaseNameOf(step->pass).str() : "";
        return QString::fromStdString(phase.empty() ? step->pass : phase + " (" + step->pass + ")");
    }
    return stop == 0 ? tr("Original") : tr("All together");
}

std::vector<PassSession::Stop> PassSession::stops() const {
    std::vector<Stop> stops;
    for (Stop stop = m_sides ? 2 : 0; !timeline().steps.empty() && stop <= timeline().steps.size() + 1; ++stop) {
        if (m_listsAllFunctions || !stepAt(stop) || stepAt(stop)->changeOf(m_function))
            stops.push_back(stop);
    }
    return stops;
}

void PassSession::goTo(std::optional<Stop> stop) {
    m_stop = stop;
    const PassStep* step = stop ? stepAt(*stop) : nullptr;
    if (step && !step->changeOf(m_function)) {
        m_function = step->changes.front().name;
        m_lit = IrOrigin::None;
        if (!m_listsAllFunctions)
            Q_EMIT stopsChanged();
    }
    m_difference =
        stop ? FunctionDiff(step ? timeline().functionBefore(*stop - 1, m_function)
                                 : timeline().functionAfter(0, m_function),
                            timeline().functionAfter(std::min(*stop, timeline().steps.size()), m_function), m_detail)
             : FunctionDiff();
    Q_EMIT moved();
}

void PassSession::moveBy(int count) {
    const std::vector<Stop> all = stops();
    if (all.empty())
        return;
    if (m_sides && m_stop) {
        const std::vector<std::string> names = timeline().changedFunctions();
        const auto wanted = std::ranges::find(names, m_function) - names.begin() + count;
        return showFunction(names[std::clamp<std::ptrdiff_t>(wanted, 0, std::ssize(names) - 1)]);
    }
    const auto wanted = m_stop ? std::ranges::lower_bound(all, *m_stop) - all.begin() + count : 0;
    goTo(all[std::clamp<std::ptrdiff_t>(wanted, 0, std::ssize(all) - 1)]);
}

void PassSession::showFunction(const std::string& name) {
    if (std::exchange(m_function, name) != name)
        m_lit = IrOrigin::None;
    Q_EMIT stopsChanged();
    const bool isUntouched = m_stop && stepAt(*m_stop) && !stepAt(*m_stop)->changeOf(name);
    goTo(isUntouched ? stops().back() : m_stop);
}

void PassSession::setListsAllFunctions(bool all) {
    m_listsAllFunctions = all;
    Q_EMIT stopsChanged();
}

void PassSession::setDetail(Detail detail) {
    if (std::exchange(m_detail, detail) != detail && m_stop)
        goTo(m_stop);
}

PipelineJob PassSession::jobUpTo(const PassStep& step) const {
    PipelineJob replay = m_job;
    replay.machine.reset();
    replay.stopAfter = step.passesRun;
    return replay;
}

void PassSession::pointAt(const Remark& remark) {
    if (remark.function != m_function)
        showFunction(remark.function);
    Q_EMIT pointed(remark.subject);
}

void PassSession::leaveFor(const Remark& remark) {
    const std::vector<ValueId> fromSource =
        remark.sourceLine == 0 ? std::vector<ValueId>() : valuesFromLine(m_editor.snapshot(), remark.sourceLine, {});
    const ValueId own = remark.line == 0 ? ValueId() : m_editor.document().sourceMap().idAt(remark.line);
    const bool isOwnBetter = fromSource.empty() || llvm::is_contained(fromSource, own);
    if (isOwnBetter && !own)
        return m_editor.report(tr("No instruction of the document comes from that line."));
    goTo(std::nullopt);
    m_editor.selection().reveal(isOwnBetter ? own : fromSource.front());
}

void PassSession::adopt() {
    if (m_stop.value_or(0) == 0 || m_sides || isBelowIr(*m_stop))
        return;
    const PassStep* step = stepAt(*m_stop);
    if (!step)
        return m_editor.document().replaceText(m_result.text, "Optimise");
    m_runner.start(jobUpTo(*step), [this, label = "Optimise up to " + step->pass](PipelineResult replayed) {
        if (replayed)
            return m_editor.document().replaceText(std::move(replayed.text), label);
        m_editor.report(QString::fromStdString(replayed.message));
        Q_EMIT resultChanged();
    });
    Q_EMIT resultChanged();
}

} // namespace irloom
