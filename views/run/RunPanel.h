#pragma once

#include "codegen/client/Runner.h"
#include "model/query/Expectation.h"
#include "views/editor/Editor.h"
#include "views/program/RunNotes.h"

#include <QWidget>

class QLabel;
class QPlainTextEdit;
class QPushButton;
class QSpinBox;
class QSplitter;

namespace irloom {

class ArgumentForm;
class FunctionChooser;
class NoteList;
class OutputView;

/// Runs a function of the document with typed arguments, and shows its output and its result.
class RunPanel : public QWidget {
    Q_OBJECT
public:
    RunPanel(Editor& editor, LinkedFiles& links, WorkerPool& pool, QWidget* parent = nullptr);

    bool isRunning() const { return m_runner.isRunning(); }

    /// The call that the form describes. If it lacks something, the panel says what and gives nothing.
    /// The linked files must be ready.
    std::optional<RunJob> chosenCall();
    std::string input() const;

public Q_SLOTS:
    /// A declaration is ignored. So is a call in answer to `stoppedAt`: showing a crash in a callee does not change
    /// what is run.
    void setFunction(irloom::FunctionId function);
    /// Replaces a run that is under way. If an argument is missing, it puts the cursor there instead.
    void run();
    void stop();

Q_SIGNALS:
    void runningChanged(bool isRunning);
    /// The run crashed at this instruction, reached it unfinished, or was refused because of it.
    void stoppedAt(irloom::InstructionId instruction);
    /// To see in the stepper how the run came to its crash.
    void replayRequested(const irloom::RunJob& job, const std::string& input);
    void noteChosen(const irloom::RunNote& note);
    void pinRequested(const irloom::Expectation& expectation);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* makeCallSide();
    QLayout* makeButtonRow();
    void addResultButtons(QLayout& row);
    QWidget* makeResultSide();
    void follow(const Change& change);
    void showChosenFunction();
    void start();
    RunJob jobFor(const llvm::Function& function) const;
    void finish(const RunResult& result);
    ValueId subjectOf(Location location) const;
    void pointAt(Location location);
    void showStatus(const QString& text, Ink ink);
    void colourStatus();
    void markOutdated();
    void updateButtons();
    /// For `leaves`: all the arrays of the last run, if it changed any.
    std::vector<std::string> arraysLeft() const;

    Editor& m_editor;
    LinkedFiles& m_links;
    const Document& m_document;
    const Theme& m_theme;
    Runner m_runner;
    /// A run goes on when the code changes, and its result then says so.
    Subscription m_result;
    QSplitter* m_sides = nullptr;
    FunctionChooser* m_chooser;
    QPushButton* m_runButton;
    QPushButton* m_stopButton;
    QPushButton* m_pinButton = nullptr;
    QPushButton* m_replayButton = nullptr;
    QPushButton* m_linkButton = nullptr;
    RunJob m_lastJob;
    std::string m_lastInput;
    /// Its standard output, unless that was cut.
    std::optional<std::string> m_lastOutput;
    RunResult m_lastResult;
    ArgumentForm* m_arguments;
    QPlainTextEdit* m_input;
    QSpinBox* m_timeLimit;
    QLabel* m_status;
    OutputView* m_output;
    NoteList* m_notes;
    Ink m_statusInk = &Theme::text;
    bool m_isPointing = false;
};

} // namespace irloom
