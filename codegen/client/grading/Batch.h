#pragma once

#include "codegen/client/grading/Rubric.h"
#include "codegen/client/grading/Tester.h"

#include <deque>

namespace irloom {

/// Grades as many files at a time as there are processors. Destroying it cancels that.
class Batch : public QObject {
    Q_OBJECT

public:
    /// Returns at once.
    Batch(std::shared_ptr<const Rubric> rubric, QStringList files, WorkerPool& pool);

Q_SIGNALS:
    /// Once for each file, in no certain order. The batch is not to be destroyed from it.
    void graded(std::size_t index, const irloom::Grade& grade);

private:
    /// Works on one file at a time.
    struct Lane {
        explicit Lane(WorkerPool& pool) : grader(pool), tester(pool) {}

        Grader grader;
        Tester tester;
        std::size_t index = 0;
        std::string input;
    };

    void feed(Lane& lane);
    void finish(Lane& lane, std::vector<Check> checks, bool isUnopened = false);

    std::shared_ptr<const Rubric> m_rubric;
    QStringList m_files;
    qsizetype m_started = 0;
    std::deque<Lane> m_lanes;
};

} // namespace irloom
