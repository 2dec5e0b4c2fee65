#pragma once

#include "model/document/Document.h"
#include "model/document/Selection.h"
#include "views/editor/TypingReader.h"
#include "views/theme/Theme.h"

#include <QTimer>

namespace irloom {

/// Why something that the user asked for was not done; nothing if it was.
using Refusal = std::optional<QString>;

Refusal refusalOf(llvm::Error error);

/// One open document, and what all of its panels share.
class Editor : public QObject {
    Q_OBJECT

public:
    explicit Editor(Theme theme, QObject* parent = nullptr);

    Document& document() { return m_document; }
    const Snapshot& snapshot() const { return m_document.snapshot(); }
    Selection& selection() { return m_selection; }
    TypingReader& typing() { return m_typing; }
    const Theme& theme() const { return m_theme; }
    /// Views take their colours when they are made, so they are to be made anew, and then `showAfresh` called.
    void setTheme(Theme theme);
    /// Has every view show the whole document, as after opening it.
    void showAfresh() { Q_EMIT m_document.changed({Change::Extent::Module}); }

    /// For a caller that shows the refusal itself.
    Refusal apply(const Edit& edit);
    /// The same, and shows what the edit made.
    Refusal applyAndReveal(const Edit& edit);
    /// Makes a repair of one of the document's problems as one undo step, or reports why not. Changed text is tried
    /// first, so that step may come a moment later.
    void repair(const Repair& repair);
    /// Passes a refusal on to the status bar.
    void report(const Refusal& refusal);

Q_SIGNALS:
    void refused(const QString& reason);
    /// It is time for work on the whole text. For a large module, that waits until the edits pause.
    void textSettled();

private:
    void scheduleText();
    void tryText(std::string text, const std::string& label);

    Theme m_theme;
    Document m_document;
    Selection m_selection{m_document};
    TypingReader m_typing{m_document};
    /// Of a repaired text. Any change cancels it.
    std::unique_ptr<TrialReader::Trial> m_repairTrial;
    QTimer m_textTimer;
};

} // namespace irloom
