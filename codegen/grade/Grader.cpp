#include "codegen/grade/Grader.h"

#include "codegen/run/PinnedCall.h"
#include "model/core/Refusal.h"

namespace irloom {

namespace {

void settle(Check& check, std::optional<Shortfall> shortfall) {
    check.state = shortfall ? Check::State::Failed : Check::State::Met;
    check.shortfall = std::move(shortfall).value_or(Shortfall());
}

} // namespace

Examination examinationIn(Answer<ExamineJob> answer) {
    if (const WorkerFailure* failure = answer.failure())
        return {.unsoundness = Shortfall{unreadable(*failure).message}};
    return std::move(*answer.reply());
}

std::vector<Check> unreadableChecks(llvm::ArrayRef<Goal> goals, const Shortfall& reason) {
    std::vector<Check> checks;
    for (const Goal& goal : goals) {
        if (goal.as<Goal::Soundness>())
            checks.push_back({goal, Check::State::Failed, reason});
        else
            checks.push_back({goal, Check::State::Skipped, {"Not checked: the module cannot be read."}});
    }
    return checks;
}

Grader::Grader(WorkerPool& pool, QObject* parent) : QObject(parent), m_pool(pool) {
    m_next.setSingleShot(true);
    m_backstop.setSingleShot(true);
    connect(&m_next, &QTimer::timeout, this, &Grader::runNext);
    connect(&m_backstop, &QTimer::timeout, this, [this] { m_runner->stop(); });
}

void Grader::start(llvm::ArrayRef<Goal> goals, std::string solution, Signatures signatures) {
    m_next.stop();
    m_backstop.stop();
    m_runner.reset();
    m_examination = {};
    m_solution = std::move(solution);
    m_signatures = std::move(signatures);
    m_checks.clear();
    for (const Goal& goal : goals) {
        m_checks.push_back({goal});
        if (const auto* malformed = goal.as<Goal::Malformed>())
            settle(m_checks.back(), Shortfall{malformed->reason});
    }
    const auto needsExamining = [](const Goal& goal) { return goal.as<Goal::Soundness>() || goal.as<OpcodeRule>(); };
    if (llvm::none_of(goals, needsExamining))
        return m_next.start();
    m_examination = m_pool.start(ExamineJob::of(m_solution, goals), {.limits = limitsForReading(m_solution.size())},
                                 {.answered = std::bind_front(&Grader::takeExamination, this)});
}

void Grader::takeExamination(Answer<ExamineJob> answer) {
    m_next.start();
    const Examination found = examinationIn(std::move(answer));
    if (!found.isReadable) {
        m_checks = unreadableChecks(llvm::to_vector<0>(llvm::map_range(m_checks, std::mem_fn(&Check::goal))),
                                    found.unsoundness.value_or(Shortfall()));
        return;
    }
    auto breach = found.breaches.begin();
    auto callee = found.callees.begin();
    for (Check& check : m_checks) {
        if (check.goal.as<Goal::Soundness>())
            settle(check, found.unsoundness);
        else if (check.goal.as<OpcodeRule>())
            settle(check, *breach++);
        else if (check.goal.as<Expectation>())
            checkCallee(check, *callee++);
    }
}

void Grader::checkCallee(Check& check, const Callee& callee) const {
    const std::string& function = check.goal.as<Expectation>()->function;
    const auto wanted = m_signatures.find(function);
    if (wanted != m_signatures.end() && !callee.type.empty() && callee.type != wanted->second)
        settle(check, Shortfall{sentence("{0} has the type {1}, but the exercise gives it {2}.", function, callee.type,
                                         wanted->second)});
}

void Grader::runNext() {
    const Check* check = firstPending();
    if (!check) {
        Q_EMIT finished();
        return;
    }
    const RunJob job = jobFor(*check->goal.as<Expectation>(), m_solution, Engine::Step);
    m_runner = std::make_unique<Runner>(m_pool);
    connect(m_runner.get(), &Runner::finished, this, &Grader::takeRun);
    m_runner->start(job, {.limits = {.outputBytes = 0}});
    m_backstop.start(job.timeout + limitsForReading(m_solution.size()).time);
}

void Grader::takeRun(const RunResult& result) {
    m_backstop.stop();
    m_next.start();
    Check& check = *firstPending();
    const Expectation& call = *check.goal.as<Expectation>();
    const std::optional<std::string> failure =
        result.outcome == Outcome::Stopped ? call.call() + ": The run did not end in time." : whyNotMet(call, result);
    settle(check, failure ? std::optional(Shortfall{*failure, result.location}) : std::nullopt);
}

Check* Grader::firstPending() {
    const auto found = std::ranges::find(m_checks, Check::State::Pending, &Check::state);
    return found == m_checks.end() ? nullptr : &*found;
}

} // namespace irloom
