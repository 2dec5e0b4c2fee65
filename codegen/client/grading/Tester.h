#pragma once

#include "codegen/client/Grader.h"
#include "codegen/client/grading/TestCase.h"

namespace irloom {

/// What is asked of each tested program: `valid`, `test`, `ends`, `output` and `exit`.
std::vector<Goal> testGoals();
/// Steps the whole program, with the budget of an exercise's call.
RunJob testJob(std::string program);

/// Holds one program at a time to its test, with one worker for each.
class Tester : public QObject {
    Q_OBJECT

public:
    explicit Tester(WorkerPool& pool);

    /// Returns at once. What was under way is dropped.
    void start(std::string program, TestCase test, Linking linking);

Q_SIGNALS:
    /// One for each of `testGoals`.
    void finished(const std::vector<irloom::Check>& checks);

private:
    void judge(const RunResult& result);
    std::optional<Shortfall> invalidityIn(const RunResult& result) const;
    Shortfall shortfallAt(const std::string& message, const RunResult& result) const;

    Runner m_runner;
    RunJob m_job;
    TestCase m_test;
    std::string m_printed;
};

} // namespace irloom
