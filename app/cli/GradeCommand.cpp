#include "app/cli/GradeCommand.h"

#include "app/cli/GradeReport.h"
#include "app/cli/Report.h"
#include "codegen/client/Awaited.h"
#include "codegen/client/Compilation.h"
#include "codegen/client/UnitLoad.h"
#include "model/exercise/Exercise.h"

#include <QFileInfo>
#include <QThread>

#include <deque>

namespace irloom {

namespace {

struct Rubric {
    std::vector<Goal> goals;
    /// None for an exercise that only has rules, and so takes all of a submission.
    std::optional<Harness> harness;
    /// What the exercise links. A submission's own `link` does not count.
    Linking linking;
};

/// C is refused because clang would read whatever it includes, and a pipe because it may never end.
std::variant<std::string, InputFailure> readIr(const std::string& file) {
    const QFileInfo info(QString::fromStdString(file));
    if (isCompiledByClang(info.filePath()))
        return InputFailure{{.message = "Only LLVM IR is graded, not C or C++."}, status::badInput};
    if (file != "-" && info.exists() && !info.isFile() && !info.isDir())
        return InputFailure{{.message = "Cannot open the file: It is a pipe or a device."}};
    return readInput(file, {});
}

/// Prints what is wrong with the exercise, if anything, and then gives no rubric.
std::optional<Rubric> readRubric(const std::string& file, const std::string& text, WorkerPool& pool) {
    const WrittenDirectives written(text);
    const Exercise exercise = Exercise::of(written.directives);
    bool isSound = true;
    const auto complain = [&](const std::string& message, Location location) {
        printError(printable(file), printable(message), location);
        isSound = false;
    };
    if (exercise.goals.empty())
        complain("This exercise checks nothing. Give it an expect, a refines, a forbid or a require directive.",
                 {1, 1});
    const ExamineJob job = ExamineJob::of(text, exercise.goals);
    const Examination found = examinationIn(awaitJob(pool, job, {.limits = job.limits()}));
    if (!found.isReadable && found.unsoundness)
        complain(found.unsoundness->message, found.unsoundness->location);
    Rubric rubric{exercise.allGoals()};
    if (!found.toSolve.empty())
        rubric.harness = {text, found.toSolve};
    for (const auto [index, goal] : llvm::enumerate(exercise.goals)) {
        if (const auto* malformed = goal.as<Goal::Malformed>())
            complain(malformed->reason, written.locationOf(goal.directive));
        else if (!goal.subject().empty() && found.isReadable && found.shortfalls[index])
            complain(found.shortfalls[index]->message, written.locationOf(goal.directive));
    }
    if (found.ambiguity && isSound) {
        const auto solve =
            llvm::find_if(written.directives, [](const std::string& each) { return !functionsToSolve(each).empty(); });
        complain(*found.ambiguity,
                 written.locationOf(solve == written.directives.end() ? exercise.goals.front().directive : *solve));
    }
    return isSound ? std::optional(rubric) : std::nullopt;
}

/// Grades as many files at a time as there are processors, and reports them in the order given.
class Batch {
public:
    Batch(const Rubric& rubric, const std::vector<std::string>& files, GradeReport& report)
        : m_rubric(rubric), m_files(files), m_report(report), m_results(files.size()) {}

    int run(WorkerPool& pool) {
        std::deque<Grader> graders;
        for (int count = QThread::idealThreadCount(); count > 0; --count)
            feed(graders.emplace_back(pool));
        if (m_reported < m_files.size())
            m_loop.exec();
        return m_status;
    }

private:
    void feed(Grader& grader) {
        while (m_started < m_files.size()) {
            const std::size_t index = m_started++;
            auto input = readIr(m_files[index]);
            if (auto* solution = std::get_if<std::string>(&input))
                return start(grader, index, std::move(*solution));
            const InputFailure& failure = std::get<InputFailure>(input);
            m_status = std::max(m_status, failure.status);
            record(index, unreadableChecks(m_rubric.goals, {failure.problem.message}));
        }
    }

    void start(Grader& grader, std::size_t index, std::string solution) {
        const auto next = [this, &grader, index] {
            record(index, grader.checks());
            feed(grader);
        };
        QObject::connect(&grader, &Grader::finished, &m_loop, next, Qt::SingleShotConnection);
        grader.start(m_rubric.goals, std::move(solution), m_rubric.harness, m_rubric.linking);
    }

    void record(std::size_t index, std::vector<Check> checks) {
        if (!std::ranges::all_of(checks, &Check::isMet))
            m_status = std::max(m_status, status::badInput);
        m_results[index] = std::move(checks);
        for (; m_reported < m_files.size() && !m_results[m_reported].empty(); ++m_reported)
            m_report.add(m_files[m_reported], m_results[m_reported]);
        m_report.showProgress(++m_graded);
        if (m_reported == m_files.size())
            m_loop.quit();
    }

    const Rubric& m_rubric;
    const std::vector<std::string>& m_files;
    GradeReport& m_report;
    /// Empty until that file is graded.
    std::vector<std::vector<Check>> m_results;
    std::size_t m_started = 0;
    std::size_t m_graded = 0;
    std::size_t m_reported = 0;
    int m_status = status::fine;
    QEventLoop m_loop;
};

} // namespace

int execute(const GradeCommand& command, WorkerPool& pool) {
    const auto input = readIr(command.exercise);
    if (const auto* failure = std::get_if<InputFailure>(&input)) {
        printProblem(printable(command.exercise), failure->problem);
        return failure->status;
    }
    std::optional<Rubric> rubric = readRubric(command.exercise, std::get<std::string>(input), pool);
    if (!rubric)
        return status::badInput;
    ClangOptions clang = command.clang;
    clang.marksLifetimes = true;
    LoadedUnits linked =
        UnitLoad::await(command.exercise, linksIn(command.exercise, std::get<std::string>(input)), clang);
    if (linked.failure) {
        linked.failure->problem.message = printable(linked.failure->problem.message);
        printProblem(printable(linked.failure->file), linked.failure->problem);
        return status::badInput;
    }
    rubric->linking = {.sourceName = "the submission", .units = std::move(linked.units)};
    GradeReport report(command, rubric->goals);
    const int worst = Batch(*rubric, command.submissions, report).run(pool);
    return std::max(worst, report.finish());
}

} // namespace irloom
