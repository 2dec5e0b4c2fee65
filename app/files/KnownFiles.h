#pragma once

#include "views/panels/StartPage.h"

class QSettings;

namespace irloom {

/// The built-in examples. The first line of each is a comment that describes it.
std::vector<FileEntry> examples();
bool isExample(const QString& path);

/// The newest first, without those that are gone.
std::vector<FileEntry> recentFiles(const QSettings& settings);
void noteRecentFile(QSettings& settings, const QString& path);

} // namespace irloom
