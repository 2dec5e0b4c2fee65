#pragma once

#include "codegen/client/UnitLoad.h"
#include "codegen/client/grading/Rubric.h"

namespace irloom {

struct LoadedRubric {
    /// Null if there are problems.
    std::shared_ptr<const Rubric> rubric;
    std::vector<LoadedUnits::Failure> problems;
    /// Whether the problem is that a file or a folder which the user named cannot be opened.
    bool isUnopened = false;
};

/// Makes a rubric, and compiles what that links. Destroying it cancels that.
class RubricLoad : public QObject {
    Q_OBJECT

public:
    /// Each returns at once, and `finished` follows from the event loop.
    RubricLoad(const QString& exercise, ClangOptions clang, WorkerPool& pool);
    RubricLoad(const QString& testsFolder, const QStringList& linked, ClangOptions clang);

    /// For the command line: the window never waits.
    LoadedRubric wait() const;

Q_SIGNALS:
    /// The result depends on this file, which may not exist.
    void dependsOn(const QString& path);
    void finished(const irloom::LoadedRubric& loaded);

private:
    void readExercise(const QString& path, WorkerPool& pool);
    void takeExamination(const std::string& path, const std::string& text, const Examination& found);
    void link(const std::string& first, const std::vector<UnitRequest>& requests);
    void fail(const QString& path, const std::string& message, bool isUnopened);

    ClangOptions m_clang;
    Rubric m_rubric;
    JobHandle m_examination;
    std::unique_ptr<UnitLoad> m_units;
};

} // namespace irloom
