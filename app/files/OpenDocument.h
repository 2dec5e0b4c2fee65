#pragma once

#include "app/files/DiskQueue.h"
#include "app/files/DiskWatcher.h"
#include "app/files/Recompiler.h"
#include "app/files/SourceHistory.h"
#include "views/editor/Editor.h"
#include "views/passes/PassSession.h"
#include "views/source/CompiledSource.h"
#include "views/step/Stepper.h"

namespace irloom {

/// Where a document came from.
struct Origin {
    /// Where Save writes. Empty if it has to ask: for a new document, an example, bitcode, C or C++.
    QString path;
    /// What was opened, which also suggests a name to save under.
    QString source;
};

/// A document with its file and its sessions. It has no widgets.
class OpenDocument : public QObject {
    Q_OBJECT

public:
    OpenDocument(Origin origin, ClangOptions clang, const Theme& theme, WorkerPool& pool);

    Editor& editor() const { return *m_editor; }
    Document& document() const { return m_editor->document(); }
    LinkedFiles& links() { return m_links; }
    const Stepper& stepper() const { return m_stepper; }
    Stepper& stepper() { return m_stepper; }
    PassSession& passes() { return m_passes; }
    const PassSession& passes() const { return m_passes; }

    CompiledSource& source() { return m_source; }
    const CompiledSource& source() const { return m_source; }
    /// Undo and redo go through this, and not straight to the document.
    SourceHistory& history() { return m_history; }
    /// Whether the module or its source is other than as it was read or saved.
    bool hasEdits() const { return document().hasEdits() || m_source.hasEdits(); }
    /// Whether closing it would lose anything.
    bool isModified() const { return document().isModified() || m_source.hasEdits(); }

    const Origin& origin() const { return m_origin; }
    /// The file's name, or "Untitled".
    QString title() const;
    DiskWatcher& watcher() { return m_watcher; }
    /// For all reading and writing of its file, so that the watcher never takes a save for another program's.
    DiskQueue& disk() { return m_disk; }
    /// The text after `prefix`, for another thread.
    std::shared_ptr<const std::string> copyOfText(std::string prefix = {}) const;

    /// Starts afresh from the file's contents.
    void take(LoadedFile& file);
    /// Takes them as one undo step, and stays at the same place.
    void reload(LoadedFile& file);
    /// The same, but leaves the source as it is. If that does not compile, the last module stays.
    void takeModule(LoadedFile& file);
    /// The file at `path` holds the text of that revision.
    void markSavedAs(const QString& path, std::size_t fingerprint, std::uint64_t revision);

Q_SIGNALS:
    /// News of its file that does not interrupt. It offers `action` if there is a `verb` for it.
    void noticed(const QString& news, const QString& verb = {}, const std::function<void()>& action = {});
    void noticeWithdrawn();

private:
    void noteCompiled(const LoadedFile& file);

    WorkerTrialReader m_trialReader;
    std::unique_ptr<Editor> m_editor;
    Origin m_origin;
    LinkedFiles m_links{*m_editor};
    CompiledSource m_source;
    Recompiler m_recompiler;
    SourceHistory m_history{*this, m_recompiler};
    DiskQueue m_disk;
    DiskWatcher m_watcher;
    Stepper m_stepper;
    PassSession m_passes;
};

} // namespace irloom
