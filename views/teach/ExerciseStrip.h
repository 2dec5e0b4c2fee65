#pragma once

#include "views/editor/Editor.h"
#include "views/teach/BuiltInFiles.h"

#include <QFrame>

class QLabel;
class QPushButton;
class QTextBrowser;

namespace irloom {

class PinsPanel;

/// An exercise's title, task and progress. A name in the task leads to its line.
class ExerciseStrip : public QFrame {
    Q_OBJECT

public:
    ExerciseStrip(Editor& editor, const PinsPanel& goals);

    /// How much lower it could be and still show the whole task, also once that is solved. Negative if it is too low.
    int spareHeight() const;

Q_SIGNALS:
    void lessonChosen(const QString& path);
    /// Each time that all goals are found met.
    void solved(const QString& title);
    /// The first place that a new task speaks of.
    void pointedAt(irloom::ValueId value);

private:
    ValueId valueNamed(const QString& name) const;
    void showExercise();
    void showTask(const std::vector<std::string>& paragraphs);
    void showProgress();

    Editor& m_editor;
    const PinsPanel& m_goals;
    QLabel* m_title;
    QLabel* m_progress;
    QPushButton* m_next;
    QTextBrowser* m_task;
    std::optional<FileEntry> m_nextLesson;
};

} // namespace irloom
