#pragma once

#include "codegen/grade/ExamineJob.h"
#include "codegen/run/Runner.h"

namespace irloom {

/// A goal, and how a solution fares against it.
struct Check {
    /// Nothing but soundness is checked of a module that cannot be read.
    enum class State : std::uint8_t { Pending, Met, Failed, Skipped };
    Goal goal;
    State state = State::Pending;
    Shortfall shortfall;

    bool isMet() const { return state == State::Met; }
};

/// The types that functions must have, by their names as the calls spell them.
using Signatures = std::map<std::string, std::string>;

/// A worker that did not survive the solution found it unreadable.
Examination examinationIn(Answer<ExamineJob> answer);

/// The checks of a solution that cannot be read, for the reason given.
std::vector<Check> unreadableChecks(llvm::ArrayRef<Goal> goals, const Shortfall& reason);

/// Holds one solution at a time to a list of goals. Only workers read the solution, and only the stepper runs it.
class Grader : public QObject {
    Q_OBJECT

public:
    explicit Grader(WorkerPool& pool, QObject* parent = nullptr);

    /// Returns at once. What was under way is dropped.
    void start(llvm::ArrayRef<Goal> goals, std::string solution, Signatures signatures = {});
    /// One for each goal.
    const std::vector<Check>& checks() const { return m_checks; }

Q_SIGNALS:
    /// No check is pending any more. It is never emitted from within `start`.
    void finished();

private:
    void takeExamination(Answer<ExamineJob> answer);
    void checkCallee(Check& check, const Callee& callee) const;
    void runNext();
    void takeRun(const RunResult& result);
    Check* firstPending();

    WorkerPool& m_pool;
    std::string m_solution;
    Signatures m_signatures;
    std::vector<Check> m_checks;
    JobHandle m_examination;
    std::unique_ptr<Runner> m_runner;
    /// Goes on from the event loop, since a job is not to be replaced from its own answer.
    QTimer m_next;
    /// The stepper keeps its own time between steps. This ends a run whose steps are too slow for that.
    QTimer m_backstop;
};

} // namespace irloom
