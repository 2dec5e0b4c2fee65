#pragma once

#include "views/panels/StartPage.h"

class QSettings;

namespace irloom {

/// Whether the file is built in: an example or a lesson.
bool isExample(const QString& path);

/// irloom's folder in XDG_STATE_HOME, or in ~/.local/state if that names no absolute path.
QString stateFolder();

/// The newest first, without those that are gone.
std::vector<FileEntry> recentFiles(const QSettings& settings);
void noteRecentFile(QSettings& settings, const QString& path);

/// By their paths.
QStringList solvedLessons(const QSettings& settings);
void noteSolvedLesson(QSettings& settings, const QString& path);

} // namespace irloom
