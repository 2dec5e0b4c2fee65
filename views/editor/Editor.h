#pragma once

#include "model/document/Document.h"
#include "model/document/Selection.h"
#include "views/editor/Scheduler.h"
#include "views/editor/TypingReader.h"
#include "views/theme/Theme.h"

namespace irloom {

/// Why something that the user asked for was not done; nothing if it was.
using Refusal = std::optional<QString>;

Refusal refusalOf(llvm::Error error);

/// One open document, and what all of its panels share.
class Editor : public QObject {
    Q_OBJECT

public:
    /// The theme outlives the editor, and may be given other colours: see `applyTheme`.
    explicit Editor(const Theme& theme, QObject* parent = nullptr);

    Document& document() { return m_document; }
    const Snapshot& snapshot() const { return m_document.snapshot(); }
    Scheduler& scheduler() { return m_scheduler; }
    Selection& selection() { return m_selection; }
    TypingReader& typing() { return m_typing; }
    const Theme& theme() const { return m_theme; }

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

private:
    void tryText(std::string text, const std::string& label);

    const Theme& m_theme;
    Document m_document;
    /// It is the first to hear of a change.
    Scheduler m_scheduler{m_document};
    Selection m_selection{m_document};
    TypingReader m_typing{m_document};
    /// Of a repaired text. Any change cancels it.
    std::unique_ptr<TrialReader::Trial> m_repairTrial;
};

} // namespace irloom
