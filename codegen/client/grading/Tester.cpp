#include "codegen/client/grading/Tester.h"

#include "codegen/client/FilePlaces.h"
#include "codegen/client/PinnedCall.h"
#include "model/core/Refusal.h"
#include "model/exercise/OutputDifference.h"

namespace irloom {

namespace {

/// The places in `testGoals`.
enum Aspect : std::uint8_t { Validity, OwnTest, Ending, Output, ExitStatus };

/// The stepper names undefined behaviour itself.
const char* leadOf(Outcome outcome) {
    switch (outcome) {
    case Outcome::UndefinedBehaviour:
        return "";
    case Outcome::Timeout:
        return "Out of steps: ";
    case Outcome::Unfinished:
        return "Unfinished IR: ";
    case Outcome::Crashed:
        return "Crashed: ";
    default:
        return "Cannot be stepped: ";
    }
}

} // namespace

std::vector<Goal> testGoals() {
    std::vector<Goal> goals{Goal(), {"test", Goal::Soundness()}};
    for (const char* name : {"ends", "output", "exit"})
        goals.push_back({name, Expectation{"@main"}});
    return goals;
}

RunJob testJob(std::string program) {
    RunJob job = jobFor({}, std::move(program));
    job.function.reset();
    job.verifiesAll = true;
    return job;
}

Tester::Tester(WorkerPool& pool) : m_runner(pool) {
    connect(&m_runner, &Runner::printed, this, [this](const QByteArray& bytes, Stream stream) {
        if (stream == Stream::Output)
            m_printed += bytes.toStdString();
    });
    connect(&m_runner, &Runner::finished, this, &Tester::judge);
}

void Tester::start(std::string program, TestCase test, Linking linking) {
    // A shell on Windows adds one to what a compiler prints.
    m_job = testJob(withoutByteOrderMark(std::move(program)));
    m_job.linking = std::move(linking);
    m_test = std::move(test);
    m_printed.clear();
    const std::string plain = withoutWindowsForm(m_test.output);
    m_job.expectedOutput = plain;
    m_runner.start(m_job, optionsFor({.reads = m_test.input,
                                      .prints = plain.size() > m_test.output.size() ? plain : m_test.output}));
}

void Tester::judge(const RunResult& result) {
    std::vector<Check> checks;
    for (const Goal& goal : testGoals())
        checks.push_back({goal, Check::State::Met});
    const auto fail = [&](Aspect aspect, Shortfall shortfall) {
        checks[aspect].state = Check::State::Failed;
        checks[aspect].shortfall = std::move(shortfall);
    };
    const auto skipFrom = [&](Aspect first, const std::string& reason) {
        for (Check& check : llvm::drop_begin(checks, first))
            check = {check.goal, Check::State::Skipped, {"Not checked: " + reason}};
    };

    if (m_test.flaw)
        fail(OwnTest, {*m_test.flaw});
    if (const std::optional<Shortfall> invalidity = invalidityIn(result)) {
        fail(Validity, *invalidity);
        skipFrom(Ending, "the program cannot be run.");
    } else if (result.outcome != Outcome::Returned) {
        fail(Ending, shortfallAt(leadOf(result.outcome) + result.message, result));
        skipFrom(Output, "the program did not end.");
    } else if (m_test.flaw) {
        skipFrom(Output, "its test cannot be used.");
    } else {
        const auto difference = outputDifference(withoutWindowsForm(m_test.output), m_printed);
        if (difference && m_printed != m_test.output)
            fail(Output, wrongOutput("Wrong output: " + *difference, result));
        if (const int status = result.exitStatus.value_or(0); status != m_test.exitStatus)
            fail(ExitStatus, {sentence("Wrong exit status: {0}, expected {1}.", status, m_test.exitStatus)});
    }
    Q_EMIT finished(checks);
}

/// irloom mends some mistakes as it reads, and a compiler is not to get away with those. The syntax of another
/// LLVM is no mistake.
std::optional<Shortfall> Tester::invalidityIn(const RunResult& result) const {
    const ProgramLines lines(m_job.source, m_job.linking);
    const bool isInvalid = !result.problems.empty() && lines.split(result.location).unit == 0;
    if (result.outcome == Outcome::Refused)
        return shortfallAt((isInvalid ? "Invalid IR: " : "Cannot be run: ") + result.message, result);
    for (const Diagnostic& mended : result.warnings) {
        if (mended.code != Code::OldSyntax && lines.split(mended.location).unit == 0)
            return Shortfall{"Invalid IR: " + mended.message, mended.location};
    }
    return std::nullopt;
}

/// A shortfall's location is in the tested file.
Shortfall Tester::shortfallAt(const std::string& message, const RunResult& result) const {
    FilePlaces places(m_job);
    if (places.lines().split(result.location).unit == 0)
        return {message, result.location};
    const auto [file, at] = places.find(result.location);
    return {sentence("{0} That is in {1}{2}.", message, file, at ? sentence(", at line {0}", at.line) : ""),
            result.caller};
}

} // namespace irloom
