#include "codegen/client/grading/RubricLoad.h"

#include "codegen/client/Awaited.h"
#include "codegen/client/grading/GradedFile.h"
#include "codegen/client/grading/Tester.h"
#include "model/exercise/Exercise.h"

#include <QFileInfo>

namespace irloom {

namespace {

std::vector<LoadedUnits::Failure> flawsOfExercise(const std::string& path, const WrittenDirectives& written,
                                                  const Exercise& exercise, const Examination& found) {
    std::vector<LoadedUnits::Failure> flaws;
    const auto complain = [&](const std::string& message, Location location) {
        flaws.push_back({path, {.message = message, .location = location}});
    };
    if (exercise.goals.empty())
        complain("This exercise checks nothing. Give it an expect, a refines, a forbid or a require directive.",
                 {1, 1});
    if (!found.isReadable && found.unsoundness)
        complain(found.unsoundness->message, found.unsoundness->location);
    for (const auto [index, goal] : llvm::enumerate(exercise.goals)) {
        if (const auto* malformed = goal.as<Goal::Malformed>())
            complain(malformed->reason, written.locationOf(goal.directive));
        else if (!goal.subject().empty() && found.isReadable && found.shortfalls[index])
            complain(found.shortfalls[index]->message, written.locationOf(goal.directive));
    }
    if (found.ambiguity && flaws.empty()) {
        const auto solve =
            llvm::find_if(written.directives, [](const std::string& each) { return !functionsToSolve(each).empty(); });
        complain(*found.ambiguity,
                 written.locationOf(solve == written.directives.end() ? exercise.goals.front().directive : *solve));
    }
    return flaws;
}

} // namespace

RubricLoad::RubricLoad(const QString& exercise, ClangOptions clang, WorkerPool& pool)
    : m_clang(std::move(clang)), m_rubric{.linking = {.sourceName = "the submission"}} {
    QTimer::singleShot(0, this, [this, exercise, &pool] { readExercise(exercise, pool); });
}

RubricLoad::RubricLoad(const QString& testsFolder, const QStringList& linked, ClangOptions clang)
    : m_clang(std::move(clang)),
      m_rubric{.goals = testGoals(), .linking = {.sourceName = "the program"}, .testsFolder = testsFolder} {
    QTimer::singleShot(0, this, [this, testsFolder, linked] {
        if (!testsFolder.isEmpty() && !QFileInfo(testsFolder).isDir()) {
            Q_EMIT dependsOn(testsFolder);
            return fail(testsFolder, "There is no such folder of tests.", true);
        }
        std::vector<UnitRequest> requests;
        for (const QString& path : linked)
            requests.push_back({path.toStdString()});
        link({}, requests);
    });
}

LoadedRubric RubricLoad::wait() const {
    Awaited<LoadedRubric> loaded;
    connect(this, &RubricLoad::finished, loaded.receiver());
    return loaded.wait();
}

void RubricLoad::readExercise(const QString& path, WorkerPool& pool) {
    Q_EMIT dependsOn(path);
    const auto read = readIr(path);
    if (const auto* unread = std::get_if<UnreadFile>(&read))
        return fail(path, unread->reason, unread->isUnopened);
    const auto& text = std::get<std::string>(read);
    const ExamineJob job = ExamineJob::of(text, Exercise::of(WrittenDirectives(text).directives).goals);
    const auto take = [this, path, text](Answer<ExamineJob> answer) {
        takeExamination(path.toStdString(), text, examinationIn(std::move(answer)));
    };
    m_examination = pool.start(job, {.limits = job.limits()}, {.answered = take});
}

void RubricLoad::takeExamination(const std::string& path, const std::string& text, const Examination& found) {
    const WrittenDirectives written(text);
    const Exercise exercise = Exercise::of(written.directives);
    if (auto flaws = flawsOfExercise(path, written, exercise, found); !flaws.empty())
        return Q_EMIT finished({.problems = std::move(flaws)});
    m_rubric.goals = exercise.allGoals();
    if (!found.toSolve.empty())
        m_rubric.harness = {text, found.toSolve};
    link(path, linksIn(path, text));
}

void RubricLoad::link(const std::string& first, const std::vector<UnitRequest>& requests) {
    m_clang.marksLifetimes = true;
    m_units = std::make_unique<UnitLoad>(first, requests, m_clang);
    connect(m_units.get(), &UnitLoad::dependsOn, this, &RubricLoad::dependsOn);
    connect(m_units.get(), &UnitLoad::finished, this, [this](const LoadedUnits& loaded) {
        if (const auto& failure = loaded.failure)
            return Q_EMIT finished(
                {.problems = {*failure}, .isUnopened = !QFileInfo::exists(QString::fromStdString(failure->file))});
        m_rubric.linking.units = loaded.units;
        Q_EMIT finished({std::make_shared<const Rubric>(std::move(m_rubric))});
    });
}

void RubricLoad::fail(const QString& path, const std::string& message, bool isUnopened) {
    Q_EMIT finished({.problems = {{path.toStdString(), {.message = message}}}, .isUnopened = isUnopened});
}

} // namespace irloom
