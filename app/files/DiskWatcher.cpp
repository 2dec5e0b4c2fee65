#include "app/files/DiskWatcher.h"

#include "app/window/DocumentTab.h"
#include "model/text/TextFile.h"

#include <QFileInfo>

namespace irloom {

DiskWatcher::DiskWatcher(DocumentTab& tab, WorkerPool& pool) : m_tab(tab), m_pool(pool) {
    m_settle.setSingleShot(true);
    m_settle.setInterval(200);
    connect(&m_settle, &QTimer::timeout, this, &DiskWatcher::compare);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_settle, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, [this] {
        if (!m_watcher.files().contains(m_path) && !m_settle.isActive())
            m_settle.start();
    });
}

void DiskWatcher::watch(const QString& path, std::size_t fingerprint) {
    m_path = path;
    m_fingerprint = fingerprint;
    renewWatches();
}

void DiskWatcher::takeOver(const DiskWatcher& other) {
    m_path = other.m_path;
    m_fingerprint = other.m_fingerprint;
    if (!m_path.isEmpty())
        compare();
}

/// Replacing a file ends the watch on it, so its folder is watched for the file to come back.
void DiskWatcher::renewWatches() {
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.isEmpty())
        m_watcher.removePaths(watched);
    m_watcher.addPaths({m_path, QFileInfo(m_path).path()});
}

void DiskWatcher::compare() {
    renewWatches();
    const auto bytes = QFileInfo(m_path).isFile() ? llvm::expectedToOptional(readFile(m_path)) : std::nullopt;
    const auto now = bytes ? std::optional(fingerprintOf(*bytes)) : std::nullopt;
    if (std::exchange(m_fingerprint, now) == now)
        return;
    if (now)
        return reload();
    m_tab.banner().tell(
        tr("%1 is gone from the disk, or cannot be read. It is still here: save it to keep it.").arg(m_tab.title()));
    m_tab.document().markUnsaved();
}

void DiskWatcher::reload() {
    if (m_tab.document().isModified())
        m_tab.banner().tell(
            tr("%1 on the disk differs from what is here, and you have unsaved changes.").arg(m_tab.title()),
            tr("Drop my changes and reload"), [this] { load(); });
    else
        load();
}

void DiskWatcher::load() {
    m_load = std::make_unique<FileLoad>(m_path, m_pool);
    connect(m_load.get(), &FileLoad::loaded, this,
            [this, revision = m_tab.document().revision()](LoadedFile& file) { show(file, revision); });
    connect(m_load.get(), &FileLoad::failed, this, [this](const QString& reason) {
        m_tab.banner().tell(tr("%1 cannot be reloaded. %2").arg(m_tab.title(), reason));
    });
}

void DiskWatcher::show(LoadedFile& file, std::uint64_t revision) {
    if (revision != m_tab.document().revision())
        return reload();
    Editor& editor = m_tab.editor();
    const llvm::Function* shown = editor.snapshot().find(editor.selection().function());
    const std::string name = shown ? shown->getName().str() : "";
    m_tab.banner().hide();
    m_tab.take(file);
    if (const llvm::Function* again = editor.snapshot().module().getFunction(name))
        editor.selection().select(editor.snapshot().idOf(again));
}

} // namespace irloom
