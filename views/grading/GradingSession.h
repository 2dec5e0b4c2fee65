#pragma once

#include "codegen/client/grading/Batch.h"
#include "codegen/client/grading/RubricLoad.h"
#include "views/grading/Survey.h"

#include <map>

namespace irloom {

/// Grades a folder, and from then on whatever changes in it. It looks at the disk by the clock, since a folder that is
/// shared with Windows or over a network tells of no changes.
class GradingSession : public QObject {
    Q_OBJECT

public:
    struct Row {
        Entrant entrant;
        /// None until it is graded.
        std::optional<Grade> grade;
    };

    GradingSession(Course course, ClangOptions clang, WorkerPool& pool);

    const Course& course() const { return m_course; }
    /// Null while it is loaded, and if it has problems. Then there are no rows.
    const std::shared_ptr<const Rubric>& rubric() const { return m_rubric; }
    /// Why there are no rows. Empty while that is not known.
    const QString& obstacle() const { return m_obstacle; }
    const std::vector<Row>& rows() const { return m_rows; }
    /// As the command line prints it. Every row must have its grade.
    std::string csv() const;

Q_SIGNALS:
    /// The rows, the rubric or the obstacle are about to be others, and then are.
    void resetting();
    void reset();
    void graded(std::size_t row);

private:
    void loadRubric();
    void takeRubric(const LoadedRubric& loaded);
    void look();
    void takeSurvey(const std::vector<Entrant>& entrants);
    void gradePending();

    Course m_course;
    ClangOptions m_clang;
    WorkerPool& m_pool;
    std::unique_ptr<RubricLoad> m_load;
    std::map<QString, FileStamp> m_rubricFiles;
    std::shared_ptr<const Rubric> m_rubric;
    QString m_obstacle;
    std::vector<Row> m_rows;
    std::unique_ptr<Batch> m_batch;
    QTimer m_nextLook;
};

} // namespace irloom
