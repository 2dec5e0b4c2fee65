#pragma once

#include "app/files/FileLoad.h"
#include "app/workspace/Workspace.h"

class QSettings;

namespace irloom {

/// Brings new and existing documents into the workspace. Nothing here waits, and a slow file can be cancelled.
class Opener : public QObject {
    Q_OBJECT

public:
    Opener(Workspace& workspace, WorkerPool& pool, QSettings& settings, const Theme& theme);

    /// For the documents that are opened from now on.
    void setClangOptions(ClangOptions options) { m_clang = std::move(options); }
    const ClangOptions& clangOptions() const { return m_clang; }

    void create();
    void askAndOpen();
    /// A file that is open already comes to the front.
    void open(const QString& path) { openAt(path, 0); }
    /// The same, and shows that line unless it is 0.
    void openAt(const QString& path, unsigned line);
    /// Someone else's IR, linked with `linking` and with nothing that it names.
    void openGraded(const QString& path, const Linking& linking, const std::function<void(DocumentTab&)>& then);
    /// Text that its origin's file does not hold. It takes the place of an unedited tab of that file. `base` is as
    /// for `DiskWatcher::watch`.
    void openUnsaved(const Origin& origin, std::optional<std::size_t> base, std::string text,
                     const std::function<void(DocumentTab&)>& then);

Q_SIGNALS:
    void openedCompiledFile();
    /// Something to show until `load` is destroyed, by which time the file has a tab or has failed.
    void listedFirstGraph(const QString& fileName, const irloom::FunctionListing& listing, QObject& load);

private:
    /// Null if the file is not open.
    DocumentTab* tabOf(const QString& path) const;
    void openThen(const QString& path, const std::optional<Linking>& imposed,
                  const std::function<void(DocumentTab&)>& then);
    FileLoad& startLoad(const QString& path, std::optional<std::string> bytes = std::nullopt);
    DocumentTab& addTab(const Origin& origin, LoadedFile& file, const std::optional<Linking>& imposed = {});

    Workspace& m_workspace;
    WorkerPool& m_pool;
    QSettings& m_settings;
    const Theme& m_theme;
    ClangOptions m_clang;
};

} // namespace irloom
