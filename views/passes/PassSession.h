#pragma once

#include "codegen/client/DiffRunner.h"
#include "codegen/client/FunctionDiff.h"
#include "views/editor/Editor.h"
#include "views/passes/PassAddOns.h"

namespace irloom {

/// A pipeline's timeline for one document, and the place in it that is on show. Any change to the document ends it.
/// A comparison of two modules is a timeline of one step, of which only the last stop is shown.
class PassSession : public QObject {
    Q_OBJECT

public:
    /// 0 is the original, and n is what step n did. After the last step comes what they all did together.
    using Stop = std::size_t;

    /// What is compared.
    struct Sides {
        QString before;
        QString after;
        ModuleDifference difference;
    };

    PassSession(Editor& editor, WorkerPool& pool);

    void run(const QString& pipeline);
    void comparePipelines(const QString& first, const QString& second);
    /// The file comes before the document, whose own file is `ownPath`.
    void compareWithFile(const QString& path, const QString& ownPath, const ClangOptions& clang);
    void cancel();
    bool isRunning() const { return m_runner.isRunning() || m_differ.isRunning(); }
    /// Set while the timeline is a comparison.
    const std::optional<Sides>& sides() const { return m_sides; }
    PassAddOns& addOns() { return m_addOns; }
    WorkerPool& pool() const { return m_pool; }
    const PipelineRunner& runner() const { return m_runner; }
    const PipelineJob& job() const { return m_job; }
    /// The job whose result is the whole module after that step.
    PipelineJob jobUpTo(const PassStep& step) const;
    void setBorrowsHostTarget(bool borrows) { m_borrowsHostTarget = borrows; }

    /// While this is set, a run goes on through the code generator, and its pipeline may be empty.
    void setMachine(std::optional<NativeOptions> machine) { m_machine = std::move(machine); }

    /// Of the last run. Its timeline is empty if that failed, or while there has been none.
    const PipelineResult& result() const { return m_result; }
    const PassTimeline& timeline() const { return m_result.timeline; }
    bool hasTimeline() const { return m_result && (m_sides || !timeline().pipeline.empty() || generatesCode()); }
    bool generatesCode() const { return !timeline().target.empty(); }
    /// Whether the code generator has been at work by then, so that there is no module to adopt, prove or analyse.
    bool isBelowIr(Stop stop) const;

    /// Nothing while the document itself is on show.
    std::optional<Stop> stop() const { return m_stop; }
    /// Null at the first stop and the last.
    const PassStep* stepAt(Stop stop) const;
    QString titleOf(Stop stop) const;
    /// The whole is proved if every step is, and else unknown. None while they are being decided, and at the first
    /// stop.
    std::optional<ProofVerdict> verdictAt(Stop stop) const;
    /// Those of the function on show, or all.
    std::vector<Stop> stops() const;
    /// Also shows a function that the step changed.
    void goTo(std::optional<Stop> stop);
    /// In a comparison, through the functions.
    void moveBy(int count);

    const std::string& function() const { return m_function; }
    void showFunction(const std::string& name);
    bool listsAllFunctions() const { return m_listsAllFunctions; }
    void setListsAllFunctions(bool all);
    void setDetail(Detail detail);
    /// Of the function on show, at the stop.
    const FunctionDiff& difference() const { return m_difference; }

    /// The instruction of the function on show, as the code generator got it, whose code is lit.
    IrOrigin lit() const { return m_lit; }
    void light(IrOrigin origin);

    /// Shows the remark's line at this stop.
    void pointAt(const Remark& remark);
    /// Goes back to the document, and to the remark's line in it.
    void leaveFor(const Remark& remark);

    /// Makes the module at the stop the document's, as one undo step.
    void adopt();

Q_SIGNALS:
    void started();
    /// A run has started or ended, or its timeline is gone.
    void resultChanged();
    void stopsChanged();
    /// The steps of the timeline have got their verdicts.
    void judged();
    /// The stop or the function is another.
    void moved();
    void litChanged();
    void pointed(irloom::InstructionId line);

private:
    void begin(std::function<void()> request);
    void repeat();
    void setUpJob(const QString& pipeline);
    void take(PipelineResult result, std::optional<Sides> sides = std::nullopt);
    void takeComparison(const QString& before, const QString& after, DiffRunner::Result result);
    void prove();
    void takeVerdicts(const PipelineResult& proved);
    std::string selectedFunction() const;
    Stop firstStopToShow() const;
    void lightSelection();

    Editor& m_editor;
    WorkerPool& m_pool;
    PassAddOns m_addOns;
    /// Starts the last pipelines again. Empty once the document is another.
    std::function<void()> m_request;
    DiffRunner m_differ;
    std::optional<Sides> m_sides;
    PipelineRunner m_runner;
    /// Runs the pipeline a second time, so that the timeline does not wait for its verdicts.
    PipelineRunner m_prover;
    Subscription m_work;
    PipelineJob m_job{.printsFor = Purpose::Save};
    PipelineResult m_result;
    std::optional<Stop> m_stop;
    std::string m_function;
    bool m_borrowsHostTarget = false;
    std::optional<NativeOptions> m_machine;
    IrOrigin m_lit = IrOrigin::None;
    bool m_listsAllFunctions = false;
    Detail m_detail = Detail::Full;
    FunctionDiff m_difference;
};

} // namespace irloom
