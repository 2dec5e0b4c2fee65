#include "app/files/KnownFiles.h"

#include <QDir>
#include <QFileInfo>
#include <QSettings>

namespace irloom {

namespace {

constexpr const char* recentKey = "recentFiles";
constexpr const char* solvedKey = "solvedLessons";
constexpr int mostRecentFiles = 6;

} // namespace

bool isExample(const QString& path) {
    return path.startsWith(":/");
}

QString stateFolder() {
    const QString chosen = qEnvironmentVariable("XDG_STATE_HOME");
    return QDir(chosen.startsWith('/') ? chosen : QDir::home().filePath(".local/state")).filePath("irloom");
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

QStringList solvedLessons(const QSettings& settings) {
    return settings.value(solvedKey).toStringList();
}

void noteSolvedLesson(QSettings& settings, const QString& path) {
    if (QStringList paths = solvedLessons(settings); !paths.contains(path))
        settings.setValue(solvedKey, paths << path);
}

} // namespace irloom
