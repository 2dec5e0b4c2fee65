#pragma once

#include "model/document/History.h"
#include "model/journal/Edit.h"

#include <QObject>

namespace irloom {

class TrialReader;
struct Reading;
struct TrialResult;

/// A module with its text, its problems and its history. It changes by `apply`, or by getting another text.
class Document : public QObject {
    Q_OBJECT

public:
    explicit Document(QObject* parent = nullptr, std::size_t historyCap = History::defaultCap);

    /// Starts afresh from text that a `TrialReader` found safe. It need not parse.
    void load(std::string text);
    /// Starts afresh from text that must not be given to LLVM, for the reason in `fatal`.
    void loadUnreadable(std::string text, Diagnostic fatal);

    /// Starts afresh from a file that has been tried. Its upgrade, if it needs one, is the first undo step, and
    /// no unsaved change.
    void open(TrialResult tried);
    /// Takes a newer text of its file, upgrade and all, as one undo step. Parts keep their ids and blocks their places.
    void reload(TrialResult tried);
    /// The same for what a compiler made of the document's source. No version that it made counts as edited.
    void takeCompiled(TrialResult tried);
    /// Starts afresh from text that has been read and checked elsewhere, such as on another thread.
    void adopt(std::string text, Reading reading, std::vector<Diagnostic> problems);

    /// What tries typed and pasted text first. It outlives the document. Without one, such text is trusted.
    void setTrialReader(TrialReader* reader) { m_trialReader = reader; }
    TrialReader* trialReader() const { return m_trialReader; }

    /// The last module that parsed.
    const Snapshot& snapshot() const { return *m_version.snapshot; }
    /// What Save writes. After an edit it is first put together, which takes a moment if it is large.
    const std::string& text() const { return m_version.looseText ? *m_version.looseText : snapshot().text().whole(); }
    /// Of `text()`, counted from 1 and without its line feed.
    std::string line(unsigned number) const;
    /// Into `text()`. It is empty while that does not parse.
    SourceMap sourceMap() const { return m_version.looseText ? SourceMap() : SourceMap(snapshot().text()); }
    const std::optional<Diagnostic>& textError() const { return m_version.textError; }
    /// Errors first. Those with a subject have no location until `locate` gives them one.
    const std::vector<Diagnostic>& problems() const { return m_problems; }
    /// Grows with every change, undo and redo included.
    std::uint64_t revision() const { return m_revision; }
    /// Names this point of the history: undo and redo come back to the same number.
    std::uint64_t version() const { return m_version.serial; }

    /// Why `apply` would refuse the edit, or nothing.
    std::optional<QString> whyNot(const Edit& edit) const;
    /// Applies the edit whole, as one undo step, and returns its subject; or refuses it and changes nothing.
    llvm::Expected<ValueId> apply(const Edit& edit);

    /// Swaps the whole module for that of `text`, as one undo step. Parts keep their ids and blocks their places.
    /// The text must be safe to give to LLVM. If it does not parse it is kept, beside the last module that did.
    /// With a trial reader, a large text stays unread until other threads have read it. So it is with all of these.
    void replaceText(std::string text, const std::string& label);

    /// Makes `text` the document's text at once, unread. Until `endTyping` or any other step, calls share one undo
    /// step.
    void type(std::string text);
    void endTyping() { m_isTyping = false; }
    /// Edits are refused meanwhile, and `sourceMap()` is empty.
    bool hasUnreadText() const { return m_version.isUnread; }
    /// Brings the module up to date with unread text, given what a `TrialReader` found. It is no step of its own.
    void readTyped(std::optional<Diagnostic> fatal = {});

    bool canUndo() const { return m_history.nextUndo() != nullptr; }
    bool canRedo() const { return m_history.nextRedo() != nullptr; }
    QString undoLabel() const;
    QString redoLabel() const;
    std::size_t undoCount() const { return m_history.undoCount(); }
    void undo();
    void redo();
    /// A step was taken beside the document, so what was undone cannot be redone.
    void dropRedo();

    /// Whether it is other than as it was last opened, reloaded or saved.
    bool hasEdits() const { return !llvm::is_contained(m_savedSerials, m_version.serial); }
    /// Whether closing it would lose anything.
    bool isModified() const { return hasEdits() || m_isFileGone; }
    void markSaved();
    /// No version of the document is on disk.
    void markUnsaved();
    void setFileGone(bool isGone);

Q_SIGNALS:
    /// The problems are up to date by then.
    void changed(const irloom::Change& change);
    /// Only the text changed, and it is unread.
    void typed();
    void savedStateChanged();

private:
    llvm::Error checkTextParses() const;
    void startWith(std::string text, Reading reading);
    void reset(std::string text, Reading reading);
    void pushText(std::string text, const std::string& label);
    void readUnread(std::optional<Diagnostic> fatal, std::vector<Diagnostic> warnings);
    void readInBackground(std::vector<Diagnostic> warnings);
    void takeReading(Reading reading, std::vector<Diagnostic> warnings);
    void travel(const Step* step, const Step& (History::*move)(Version&));
    void setUnreadText(std::string text);
    void announce(Change change);
    std::optional<std::vector<FunctionId>> functionsToRecheck(const Change& change) const;
    void recheck(const Change& change);
    void listTextProblems();

    TrialReader* m_trialReader = nullptr;
    Version m_version;
    History m_history;
    /// The text's first error, or else the problems of the module.
    std::vector<Diagnostic> m_checked;
    std::vector<Diagnostic> m_problems;
    std::uint64_t m_revision = 0;
    /// The version whose text other threads are reading.
    std::optional<std::uint64_t> m_serialBeingRead;
    /// The versions that the file stands for: its own text and the upgrade of that, or all that were compiled.
    std::vector<std::uint64_t> m_savedSerials{0};
    bool m_isFileGone = false;
    bool m_isTyping = false;
};

} // namespace irloom
