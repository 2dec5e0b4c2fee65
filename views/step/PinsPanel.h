#pragma once

#include "codegen/client/Grader.h"
#include "model/exercise/Exercise.h"
#include "views/editor/Editor.h"
#include "views/program/LinkedFiles.h"

#include <QListWidget>

namespace irloom {

/// The pinned runs, or all the goals if the document is an exercise. They are checked again after each edit.
class PinsPanel : public QListWidget {
    Q_OBJECT

public:
    PinsPanel(Editor& editor, const LinkedFiles& links, WorkerPool& pool, QWidget* parent = nullptr);

    /// Replaces an earlier pin of the same call, unless that is the goal of an exercise.
    void pin(const Expectation& expectation);

    const Exercise& exercise() const { return m_exercise; }
    /// One for each row.
    const std::vector<Check>& checks() const { return m_grader.checks(); }

Q_SIGNALS:
    void stepRequested(const irloom::RunJob& job, const std::string& input);
    void exerciseChanged();
    /// The rows show other verdicts.
    void progressed();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void restart();
    void showChecks();
    void colourRows();
    /// Steps through a call, or goes to what keeps another goal from being met.
    void followCurrent();
    void unpinCurrent();
    const Check* currentCheck() const;
    /// The document's directives, without the pins of a call with the same input.
    std::vector<std::string> directivesWithout(const Expectation& call) const;

    Editor& m_editor;
    const LinkedFiles& m_links;
    Grader m_grader;
    Subscription m_work;
    std::vector<std::string> m_directives;
    Exercise m_exercise;
    QAction* m_unpin = nullptr;
    /// Shows how far slow checks have got. Quick ones are shown only when all are done, so that nothing flickers.
    QTimer m_interim;
};

} // namespace irloom
