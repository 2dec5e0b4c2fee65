#include "views/grading/GradingSession.h"

#include "codegen/client/grading/GradeSheet.h"
#include "model/document/Background.h"

#include <QFileInfo>

namespace irloom {

namespace {

constexpr std::chrono::milliseconds betweenLooks{700};

} // namespace

GradingSession::GradingSession(Course course, ClangOptions clang, WorkerPool& pool)
    : m_course(std::move(course)), m_clang(std::move(clang)), m_pool(pool) {
    m_nextLook.setSingleShot(true);
    connect(&m_nextLook, &QTimer::timeout, this, &GradingSession::look);
    loadRubric();
}

std::string GradingSession::csv() const {
    std::string table = csvHeading(*m_rubric);
    for (const Row& row : m_rows)
        table += csvRow(row.entrant.name.toStdString(), row.grade->checks, *m_rubric);
    return table;
}

void GradingSession::loadRubric() {
    Q_EMIT resetting();
    m_batch.reset();
    m_rows.clear();
    m_rubric.reset();
    m_obstacle.clear();
    m_rubricFiles.clear();
    Q_EMIT reset();
    m_load = m_course.kind == Course::Kind::Tests
                 ? std::make_unique<RubricLoad>(m_course.standard, m_course.linked, m_clang)
                 : std::make_unique<RubricLoad>(m_course.standard, m_clang, m_pool);
    connect(m_load.get(), &RubricLoad::dependsOn, this,
            [this](const QString& path) { m_rubricFiles.emplace(path, stampOfFile(path)); });
    connect(m_load.get(), &RubricLoad::finished, this, &GradingSession::takeRubric);
}

void GradingSession::takeRubric(const LoadedRubric& loaded) {
    QStringList problems;
    for (const auto& [file, problem] : loaded.problems)
        problems << QString::fromStdString(
            file + (problem.location ? sentence(":{0}: ", problem.location.line) : ": ") + problem.message);
    Q_EMIT resetting();
    m_rubric = loaded.rubric;
    m_obstacle = problems.join('\n');
    Q_EMIT reset();
    m_nextLook.start(0);
}

void GradingSession::look() {
    QStringList rubricFiles;
    for (const auto& [path, stamp] : m_rubricFiles) {
        if (stampOfFile(path) != stamp)
            return loadRubric();
        rubricFiles << QFileInfo(path).canonicalFilePath();
    }
    if (!m_rubric)
        return m_nextLook.start(betweenLooks);
    const auto found = std::make_shared<std::vector<Entrant>>();
    inBackground(
        *this, [found, course = m_course, rubricFiles] { *found = survey(course, rubricFiles); },
        [this, found] {
            takeSurvey(*found);
            m_nextLook.start(betweenLooks);
        });
}

void GradingSession::takeSurvey(const std::vector<Entrant>& entrants) {
    QString obstacle;
    if (entrants.empty())
        obstacle = (QFileInfo(m_course.folder).isDir() ? tr("%1 holds no .ll or .bc file.") : tr("%1 is not a folder."))
                       .arg(m_course.folder);
    if (obstacle == m_obstacle && std::ranges::equal(entrants, m_rows, {}, {}, &Row::entrant))
        return;
    Q_EMIT resetting();
    m_obstacle = obstacle;
    std::vector<Row> old = std::exchange(m_rows, {});
    for (const Entrant& entrant : entrants) {
        Row& row = m_rows.emplace_back(Row{entrant});
        const auto before =
            std::ranges::lower_bound(old, entrant.name, {}, [](const Row& each) { return each.entrant.name; });
        if (!entrant.obstacle.isEmpty())
            row.grade = {.checks = uncheckedFor(entrant.obstacle.toStdString(), *m_rubric), .isUnopened = true};
        else if (before != old.end() && before->entrant == entrant)
            row.grade = std::move(before->grade);
    }
    Q_EMIT reset();
    gradePending();
}

void GradingSession::gradePending() {
    QStringList files;
    std::vector<std::size_t> pending;
    for (const auto [index, row] : llvm::enumerate(m_rows)) {
        if (row.grade)
            continue;
        files << row.entrant.path;
        pending.push_back(index);
    }
    m_batch = std::make_unique<Batch>(m_rubric, files, m_pool);
    connect(m_batch.get(), &Batch::graded, this, [this, pending](std::size_t index, const Grade& grade) {
        m_rows[pending[index]].grade = grade;
        Q_EMIT graded(pending[index]);
    });
}

} // namespace irloom
