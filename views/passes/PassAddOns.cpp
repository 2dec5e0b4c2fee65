#include "views/passes/PassAddOns.h"

#include <QDir>
#include <QProcess>

namespace irloom {

PassAddOns::PassAddOns(WorkerPool& pool) : m_surveyor(pool) {
    m_quiet.setSingleShot(true);
    m_quiet.setInterval(250);
    connect(&m_quiet, &QTimer::timeout, this, &PassAddOns::lookAgain);
}

void PassAddOns::load(const QString& path) {
    if (const std::string whole = QFileInfo(path).absoluteFilePath().toStdString();
        !llvm::is_contained(m_extras.plugins, whole))
        m_extras.plugins.push_back(whole);
    survey();
}

void PassAddOns::unloadAll() {
    m_extras.plugins.clear();
    survey();
}

void PassAddOns::setOptions(const QString& typed) {
    m_extras.options.clear();
    for (const QString& option : QProcess::splitCommand(typed))
        m_extras.options.push_back(option.toStdString());
}

PassAddOns::Stamps PassAddOns::stamps() const {
    Stamps stamps;
    for (const std::string& plugin : m_extras.plugins) {
        const QFileInfo file(QString::fromStdString(plugin));
        stamps.emplace_back(file.lastModified(), file.size());
    }
    return stamps;
}

/// A linker replaces the file, which only its folder tells of.
void PassAddOns::watch() {
    m_watcher.reset();
    if (m_extras.plugins.empty())
        return;
    m_watcher = std::make_unique<QFileSystemWatcher>();
    for (const std::string& plugin : m_extras.plugins) {
        const QFileInfo file(QString::fromStdString(plugin));
        for (const QString& path : {file.filePath(), file.path()}) {
            if (QFileInfo::exists(path))
                m_watcher->addPath(path);
        }
    }
    for (const auto signal : {&QFileSystemWatcher::fileChanged, &QFileSystemWatcher::directoryChanged})
        connect(m_watcher.get(), signal, this, [this] {
            if (!m_quiet.isActive())
                m_quiet.start();
        });
}

void PassAddOns::lookAgain() {
    const Stamps now = stamps();
    const bool isMissing = llvm::is_contained(llvm::make_second_range(now), 0);
    if (std::exchange(m_lastSeen, now) != now || isMissing)
        return m_quiet.start();
    if (now == m_surveyed)
        return watch();
    survey();
    Q_EMIT rebuilt();
}

void PassAddOns::survey() {
    m_surveyed = m_lastSeen = stamps();
    watch();
    m_survey = {};
    m_surveyor.drop();
    if (!m_extras.plugins.empty())
        m_surveyor.start({.extras = {m_extras.plugins}, .listsPluginPasses = true}, [this](PipelineResult result) {
            m_survey = std::move(result);
            Q_EMIT changed();
        });
    Q_EMIT changed();
}

} // namespace irloom
