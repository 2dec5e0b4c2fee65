#include "codegen/client/Grader.h"

#include "codegen/client/PinnedCall.h"
#include "model/core/Refusal.h"

#include <llvm/ADT/StringExtras.h>

#include <cmath>

namespace irloom {

namespace {

void settle(Check& check, std::optional<Shortfall> shortfall) {
    check.state = shortfall ? Check::State::Failed : Check::State::Met;
    check.shortfall = std::move(shortfall).value_or(Shortfall());
}

} // namespace

Score scoreOf(llvm::ArrayRef<Check> checks) {
    // Points have four decimals, and are added as whole numbers so that 0.1 and 0.2 make 0.3.
    constexpr double parts = 10'000;
    Score sum;
    for (const Check& check : checks) {
        const double worth = std::round(check.goal.worth * parts);
        sum.score += check.isMet() ? worth : 0;
        sum.outOf += worth;
    }
    return {sum.score / parts, sum.outOf / parts};
}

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
    connect(&m_next, &QTimer::timeout, this, &Grader::runNext);
}

void Grader::start(llvm::ArrayRef<Goal> goals, std::string solution, std::optional<Harness> harness, Linking linking) {
    stop();
    m_solution = std::move(solution);
    m_harness = std::move(harness);
    m_linking = std::move(linking);
    m_checks.clear();
    for (const Goal& goal : goals) {
        m_checks.push_back({goal});
        if (const auto* malformed = goal.as<Goal::Malformed>())
            settle(m_checks.back(), Shortfall{malformed->reason});
    }
    const auto needsExamining = [](const Goal& goal) { return goal.as<Goal::Soundness>() || goal.as<OpcodeRule>(); };
    if (llvm::none_of(goals, needsExamining))
        return m_next.start();
    const ExamineJob job = ExamineJob::of(m_solution, goals, m_harness);
    m_examination =
        m_pool.start(job, {.limits = job.limits()}, {.answered = std::bind_front(&Grader::takeExamination, this)});
}

void Grader::failCalls(const std::string& reason) {
    for (Check& check : m_checks) {
        if (!check.goal.subject().empty())
            settle(check, Shortfall{reason});
    }
}

void Grader::stop() {
    m_next.stop();
    m_runner.reset();
    m_examination = {};
    m_refining = {};
}

void Grader::takeExamination(Answer<ExamineJob> answer) {
    m_next.start();
    const Examination found = examinationIn(std::move(answer));
    if (!found.isReadable) {
        m_checks = unreadableChecks(llvm::to_vector<0>(llvm::map_range(m_checks, std::mem_fn(&Check::goal))),
                                    found.unsoundness.value_or(Shortfall()));
        return;
    }
    m_overruling = found.overruled.empty() ? ""
                                           : sentence(" (It ran with the exercise's {0}, not with the submission's.)",
                                                      llvm::join(found.overruled, " and "));
    for (const auto [check, shortfall] : llvm::zip_equal(m_checks, found.shortfalls)) {
        if (check.goal.as<Goal::Soundness>())
            settle(check, found.unsoundness);
        else if (check.goal.as<OpcodeRule>())
            settle(check, shortfall);
    }
}

void Grader::runNext() {
    const Check* check = firstPending();
    if (!check) {
        Q_EMIT finished();
        return;
    }
    if (const auto* refinement = check->goal.as<Refinement>())
        return refine(*refinement);
    const Expectation& call = *check->goal.as<Expectation>();
    RunJob job = jobFor(call, m_solution);
    job.harness = m_harness;
    job.linking = m_linking;
    m_printed.clear();
    m_runner = std::make_unique<Runner>(m_pool);
    connect(m_runner.get(), &Runner::printed, this, [this](const QByteArray& bytes, Stream stream) {
        if (stream == Stream::Output)
            m_printed += bytes.toStdString();
    });
    connect(m_runner.get(), &Runner::finished, this, &Grader::takeRun);
    m_runner->start(job, optionsFor(call));
}

void Grader::takeRun(const RunResult& result) {
    m_next.start();
    Check& check = *firstPending();
    std::optional<Shortfall> failure = whyNotMet(*check.goal.as<Expectation>(), result, m_printed);
    if (failure) {
        failure = inSolution(*failure, result.caller);
        failure->message += m_overruling;
    }
    settle(check, failure);
}

void Grader::refine(const Refinement& goal) {
    RefineJob job{jobFor({goal.function}, m_solution), goal.reference};
    job.solution.harness = m_harness;
    job.solution.linking = m_linking;
    Limits limits = limitsForReading(m_solution.size() + m_linking.size());
    limits.clock = Clock::Processor;
    const auto ended = [this, check = firstPending()](Answer<RefineJob> answer) {
        m_next.start();
        if (check->state != Check::State::Pending)
            return;
        if (const RunResult* refusal = answer.reply())
            settle(*check, inSolution({refusal->message, refusal->location}));
        else
            settle(*check, Shortfall{"It could not be checked: " + answer.failure()->describe() + "."});
    };
    m_refining = m_pool.start(job, {.limits = limits},
                              {.answered = ended, .reported = std::bind_front(&Grader::takeFinding, this)});
}

void Grader::takeFinding(const RefinementFinding& finding) {
    Check& check = *firstPending();
    settle(check, finding.isMet ? std::nullopt : std::optional(inSolution(finding.account)));
    if (finding.isMet)
        check.grounds = finding.account.message;
    if (finding.arguments)
        check.counterexample = {check.goal.subject(), *finding.arguments};
}

/// From a location in the whole program.
Shortfall Grader::inSolution(const Shortfall& shortfall, Location caller) const {
    const std::size_t unit = ProgramLines(m_solution, m_linking).split(shortfall.location).unit;
    return unit == 0 ? shortfall
                     : Shortfall{sentence("{0} That is in {1}.", shortfall.message, m_linking.nameOf(unit)), caller};
}

Check* Grader::firstPending() {
    const auto found = std::ranges::find(m_checks, Check::State::Pending, &Check::state);
    return found == m_checks.end() ? nullptr : &*found;
}

} // namespace irloom
