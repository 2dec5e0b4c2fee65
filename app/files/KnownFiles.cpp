#include "app/files/KnownFiles.h"

#include <QDir>
#include <QSettings>

namespace irloom {

namespace {

constexpr const char* examplesFolder = ":/examples";
constexpr const char* recentKey = "recentFiles";
constexpr int mostRecentFiles = 6;

} // namespace

std::vector<FileEntry> examples() {
    std::vector<FileEntry> entries;
    for (const QFileInfo& info : QDir(examplesFolder).entryInfoList(QDir::Files, QDir::Name)) {
        QFile file(info.filePath());
        if (file.open(QIODevice::ReadOnly))
            entries.push_back({info.fileName(), QString::fromUtf8(file.readLine()).mid(1).trimmed(), info.filePath()});
    }
    return entries;
}

bool isExample(const QString& path) {
    return path.startsWith(examplesFolder);
}

std::vector<FileEntry> recentFiles(const QSettings& settings) {
    std::vector<FileEntry> entries;
    for (const QString& path : settings.value(recentKey).toStringList()) {
        if (const QFileInfo info(path); info.exists())
            entries.push_back({info.fileName(), info.path(), path});
    }
    return entries;
}

void noteRecentFile(QSettings& settings, const QString& path) {
    QStringList paths = settings.value(recentKey).toStringList();
    paths.removeAll(path);
    paths.prepend(path);
    settings.setValue(recentKey, paths.mid(0, mostRecentFiles));
}

} // namespace irloom
