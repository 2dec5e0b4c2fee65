#pragma once

#include "views/panels/StartPage.h"

class QSettings;

namespace irloom {

/// Whether the file is built in: an example or a lesson.
bool isExample(const QString& path);

/// The newest first, without those that are gone.
std::vector<FileEntry> recentFiles(const QSettings& settings);
void noteRecentFile(QSettings& settings, const QString& path);

} // namespace irloom
