#pragma once

#include "views/teach/BuiltInFiles.h"

#include <QFrame>

class QLabel;
class QPushButton;
class QTextEdit;

namespace irloom {

class PinsPanel;
struct Theme;

/// An exercise's title, task and progress, for above the canvas. It is hidden for any other document.
class ExerciseStrip : public QFrame {
    Q_OBJECT

public:
    ExerciseStrip(const PinsPanel& goals, const Theme& theme, QWidget* parent = nullptr);

    /// Whether the task is on show. It is enabled only for an exercise.
    QAction& showTask() const { return *m_showTask; }

Q_SIGNALS:
    void lessonChosen(const QString& path);

private:
    QLayout* makeHeading();
    void setUpTask();
    void showExercise();
    void showProgress();

    const PinsPanel& m_goals;
    QAction* m_showTask;
    QLabel* m_title;
    QLabel* m_progress;
    QPushButton* m_next;
    QTextEdit* m_task;
    std::optional<FileEntry> m_nextLesson;
};

} // namespace irloom
