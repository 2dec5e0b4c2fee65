#pragma once

#include "views/step/Stepper.h"

#include <QTabWidget>

class QPlainTextEdit;
class QTreeWidget;

namespace irloom {

class MemoryView;
class NoteList;
class VariableColumns;

/// What a moment of a run holds besides its values: the source's variables, the loop's iterations, the calls, the
/// memory and the output; and at its end, the notes.
class StateTabs : public QTabWidget {
    Q_OBJECT

public:
    StateTabs(Stepper& stepper, const Theme& theme, QWidget* parent = nullptr);

Q_SIGNALS:
    void noteChosen(const irloom::RunNote& note);

private:
    QTreeWidget* addTable(const QString& name, const QString& title);
    void addNotes();
    void refresh();
    void showVariables(const std::optional<std::vector<ShownVariable>>& variables);
    void showLoop(const LoopTable& loop);
    void colourTypes();

    Stepper& m_stepper;
    const Theme& m_theme;
    QTreeWidget* m_variables;
    VariableColumns* m_variableColumns;
    QTreeWidget* m_loop;
    QTreeWidget* m_calls;
    MemoryView* m_memory;
    QPlainTextEdit* m_output;
    NoteList* m_notes;
};

} // namespace irloom
