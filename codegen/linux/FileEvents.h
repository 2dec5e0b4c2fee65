#pragma once

#include <QSocketNotifier>
#include <QTimer>

#include <set>

namespace irloom {

/// Hears what happens under one file name. Unlike QFileSystemWatcher, it also hears a writer close the file.
class FileEvents : public QObject {
    Q_OBJECT

public:
    FileEvents();
    ~FileEvents() override;

    /// To be called again after `changed`, since the folder or a link's target may be another by then.
    void listen(const QString& path);
    /// Whether a program has written to the file, and has not closed it yet.
    bool isBeingWritten() const { return m_isBeingWritten; }

Q_SIGNALS:
    /// The file may be different.
    void changed();

private:
    void readEvents();

    int m_inotify;
    QSocketNotifier m_notifier;
    /// A folder's watch, and a name in that folder.
    std::set<std::pair<int, QByteArray>> m_names;
    /// Runs while a folder is missing, and so cannot be watched.
    QTimer m_retry;
    bool m_isBeingWritten = false;
};

} // namespace irloom
