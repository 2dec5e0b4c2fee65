#pragma once

#include "codegen/client/Runner.h"
#include "codegen/jobs/ExamineJob.h"
#include "codegen/jobs/RefineJob.h"

namespace irloom {

/// A goal, and how a solution fares against it.
struct Check {
    /// Nothing but soundness is checked of a module that cannot be read.
    enum class State : std::uint8_t { Pending, Met, Failed, Skipped };
    Goal goal;
    State state = State::Pending;
    Shortfall shortfall;
    /// Of a `refines` that is met: whether by proof or by tests.
    std::string grounds;
    /// Of one that is not: a call that shows it.
    std::optional<Expectation> counterexample;

    bool isMet() const { return state == State::Met; }
};

struct Score {
    double score = 0;
    double outOf = 0;
};

/// The points of the goals that are met, and of all.
Score scoreOf(llvm::ArrayRef<Check> checks);

/// A worker that did not survive the solution found it unreadable.
Examination examinationIn(Answer<ExamineJob> answer);

/// The checks of a solution that cannot be read, for the reason given.
std::vector<Check> unreadableChecks(llvm::ArrayRef<Goal> goals, const Shortfall& reason);

/// Holds one solution at a time to a list of goals. Only workers read the solution, and only the stepper runs it.
class Grader : public QObject {
    Q_OBJECT

public:
    explicit Grader(WorkerPool& pool, QObject* parent = nullptr);

    /// Returns at once. What was under way is dropped. With no harness, the solution is its own exercise.
    void start(llvm::ArrayRef<Goal> goals, std::string solution, std::optional<Harness> harness = {},
               Linking linking = {});
    /// For after `start`, if the program is not whole.
    void failCalls(const std::string& reason);
    /// Drops what is under way. Those checks stay pending.
    void stop();
    /// One for each goal.
    const std::vector<Check>& checks() const { return m_checks; }

Q_SIGNALS:
    /// No check is pending any more. It is never emitted from within `start`.
    void finished();

private:
    void takeExamination(Answer<ExamineJob> answer);
    void runNext();
    void takeRun(const RunResult& result);
    void refine(const Refinement& goal);
    void takeFinding(const RefinementFinding& finding);
    Shortfall inSolution(const Shortfall& shortfall, Location caller = {}) const;
    Check* firstPending();

    WorkerPool& m_pool;
    std::string m_solution;
    std::optional<Harness> m_harness;
    Linking m_linking;
    std::vector<Check> m_checks;
    /// Ends the reason of a call that fails.
    std::string m_overruling;
    JobHandle m_examination;
    JobHandle m_refining;
    std::unique_ptr<Runner> m_runner;
    std::string m_printed;
    /// Goes on from the event loop, since a job is not to be replaced from its own answer.
    QTimer m_next;
};

} // namespace irloom
