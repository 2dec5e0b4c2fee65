#pragma once

#include "app/files/FileLoad.h"

#include <QFileSystemWatcher>

namespace irloom {

class DocumentTab;

/// Keeps a tab in step with its file: it reloads an unedited document, and asks about an edited one.
class DiskWatcher : public QObject {
    Q_OBJECT

public:
    DiskWatcher(DocumentTab& tab, WorkerPool& pool);

    /// `fingerprint` is of what the file holds now.
    void watch(const QString& path, std::size_t fingerprint);
    /// Watches what `other` does, if anything.
    void takeOver(const DiskWatcher& other);
    /// Asks first if that would drop edits.
    void reload();

private:
    void renewWatches();
    void compare();
    void load();
    void show(LoadedFile& file, std::uint64_t revision);

    DocumentTab& m_tab;
    WorkerPool& m_pool;
    QString m_path;
    /// None while the file is missing.
    std::optional<std::size_t> m_fingerprint;
    QFileSystemWatcher m_watcher;
    /// A program may write a file in several steps.
    QTimer m_settle;
    std::unique_ptr<FileLoad> m_load;
};

} // namespace irloom
