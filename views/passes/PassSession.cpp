#include "views/passes/PassSession.h"

#include "model/core/Names.h"
#include "model/core/Refusal.h"

namespace irloom {

PassSession::PassSession(Editor& editor, WorkerPool& pool)
    : m_editor(editor), m_runner(pool), m_prover(pool), m_work(editor.scheduler(), {.outdated = [this] {
                                                                   m_runner.drop();
                                                                   take({});
                                                               }}) {
    connect(&editor.selection(), &Selection::functionChanged, this, [this] {
        if (hasTimeline())
            showFunction(selectedFunction());
    });
}

void PassSession::run(const QString& pipeline) {
    m_editor.typing().whenRead([this, pipeline] {
        m_work.begin();
        m_job.source = m_editor.document().text();
        m_job.pipeline = pipeline.toStdString();
        m_job.borrowsHostTarget = m_borrowsHostTarget;
        m_runner.start(m_job, std::bind_front(&PassSession::take, this));
        take({});
        Q_EMIT started();
    });
}

void PassSession::take(PipelineResult result) {
    m_stop.reset();
    m_result = std::move(result);
    prove();
    const std::vector<std::string> changed = timeline().changedFunctions();
    m_function = selectedFunction();
    if (!changed.empty() && !llvm::is_contained(changed, m_function))
        m_function = changed.front() == globalsName ? changed.back() : changed.front();
    Q_EMIT resultChanged();
    Q_EMIT stopsChanged();
    goTo(changed.empty() ? std::nullopt : std::optional(stops().back()));
}

void PassSession::prove() {
    if (timeline().steps.empty())
        return m_prover.drop();
    PipelineJob job = m_job;
    job.printsFor.reset();
    job.proofBudget = std::chrono::seconds(1);
    m_prover.start(job, std::bind_front(&PassSession::takeVerdicts, this));
}

void PassSession::takeVerdicts(const PipelineResult& proved) {
    const auto identity = [](const PassStep& step) { return std::tie(step.pass, step.function, step.passesRun); };
    const bool isSameRun = std::ranges::equal(timeline().steps, proved.timeline.steps, {}, identity, identity);
    for (const auto [index, step] : llvm::enumerate(m_result.timeline.steps)) {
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
    if (stop == 0 || timeline().steps.empty())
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
    if (const PassStep* step = stepAt(stop))
        return QString::fromStdString(step->pass);
    return stop == 0 ? tr("Original") : tr("All together");
}

std::vector<PassSession::Stop> PassSession::stops() const {
    std::vector<Stop> stops;
    for (Stop stop = 0; !timeline().steps.empty() && stop <= timeline().steps.size() + 1; ++stop) {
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
        if (!m_listsAllFunctions)
            Q_EMIT stopsChanged();
    }
    m_difference = stop ? FunctionDiff(timeline().functionAfter(step ? *stop - 1 : 0, m_function),
                                       timeline().functionAfter(std::min(*stop, timeline().steps.size()), m_function))
                        : FunctionDiff();
    Q_EMIT moved();
}

void PassSession::moveBy(int count) {
    const std::vector<Stop> all = stops();
    if (all.empty())
        return;
    const auto wanted = m_stop ? std::ranges::lower_bound(all, *m_stop) - all.begin() + count : 0;
    goTo(all[std::clamp<std::ptrdiff_t>(wanted, 0, std::ssize(all) - 1)]);
}

void PassSession::showFunction(const std::string& name) {
    m_function = name;
    Q_EMIT stopsChanged();
    const bool isUntouched = m_stop && stepAt(*m_stop) && !stepAt(*m_stop)->changeOf(name);
    goTo(isUntouched ? stops().back() : m_stop);
}

void PassSession::setListsAllFunctions(bool all) {
    m_listsAllFunctions = all;
    Q_EMIT stopsChanged();
}

PipelineJob PassSession::jobUpTo(const PassStep& step) const {
    PipelineJob replay = m_job;
    replay.stopAfter = step.passesRun;
    return replay;
}

void PassSession::adopt() {
    if (m_stop.value_or(0) == 0)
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
