#pragma once

#include "views/teach/BuiltInFiles.h"
#include "views/theme/Theme.h"

#include <QScrollArea>

#include <span>

class QVBoxLayout;

namespace irloom {

/// What the window shows while no document is open.
class StartPage : public QScrollArea {
    Q_OBJECT

public:
    StartPage(const std::vector<FileEntry>& examples, const Theme& theme, QWidget* parent = nullptr);

    void tickLessons(const QStringList& solvedPaths);
    void setRecentFiles(const std::vector<FileEntry>& files);

Q_SIGNALS:
    void newChosen();
    void openChosen();
    void fileChosen(const QString& path);

private:
    QLayout* makeHeading(const Theme& theme);
    QLayout* makeLists(const std::vector<FileEntry>& examples);
    void fill(QVBoxLayout& column, const QString& heading, std::span<const FileEntry> files);

    QVBoxLayout* m_recent;
};

} // namespace irloom
