#pragma once

#include "views/theme/Theme.h"

#include <QWidget>

class QVBoxLayout;

namespace irloom {

/// A file to offer.
struct FileEntry {
    QString title;
    QString detail;
    QString path;
};

/// What the window shows while no document is open.
class StartPage : public QWidget {
    Q_OBJECT

public:
    StartPage(const std::vector<FileEntry>& examples, const Theme& theme, QWidget* parent = nullptr);

    void setRecentFiles(const std::vector<FileEntry>& files);

Q_SIGNALS:
    void newChosen();
    void openChosen();
    void fileChosen(const QString& path);

private:
    QLayout* makeButtons();
    void fill(QVBoxLayout& column, const QString& heading, const std::vector<FileEntry>& files);

    QVBoxLayout* m_recent;
};

} // namespace irloom
