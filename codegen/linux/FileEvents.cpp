#include "codegen/linux/FileEvents.h"

#include <QFileInfo>

#include <sys/inotify.h>
#include <unistd.h>

#include <array>

namespace irloom {

namespace {

constexpr std::uint32_t ofFolder = IN_DELETE_SELF | IN_MOVE_SELF;
constexpr std::uint32_t endsWriting = IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVE;
constexpr std::chrono::milliseconds retryDelay{500};

} // namespace

FileEvents::FileEvents()
    : m_inotify(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)), m_notifier(m_inotify, QSocketNotifier::Read) {
    m_retry.setSingleShot(true);
    connect(&m_retry, &QTimer::timeout, this, &FileEvents::changed);
    connect(&m_notifier, &QSocketNotifier::activated, this, &FileEvents::readEvents);
}

FileEvents::~FileEvents() {
    m_notifier.setEnabled(false);
    close(m_inotify);
}

void FileEvents::listen(const QString& path) {
    m_names.clear();
    const QFileInfo file(path);
    for (const QString& name : {path, file.symLinkTarget(), file.canonicalFilePath()}) {
        if (name.isEmpty())
            continue;
        const int watch = inotify_add_watch(m_inotify, QFile::encodeName(QFileInfo(name).path()).constData(),
                                            IN_MODIFY | IN_ATTRIB | endsWriting | ofFolder | IN_EXCL_UNLINK);
        if (watch < 0)
            m_retry.start(retryDelay);
        else
            m_names.emplace(watch, QFile::encodeName(QFileInfo(name).fileName()));
    }
}

void FileEvents::readEvents() {
    alignas(inotify_event) std::array<char, 16384> buffer{};
    const ssize_t size = read(m_inotify, buffer.data(), buffer.size());
    bool isChanged = false;
    for (ssize_t at = 0; at < size;) {
        const auto& event = *reinterpret_cast<const inotify_event*>(buffer.data() + at);
        at += static_cast<ssize_t>(sizeof event + event.len);
        const bool isAdrift = (event.mask & (ofFolder | IN_Q_OVERFLOW)) != 0;
        if (!isAdrift && (event.len == 0 || !m_names.contains({event.wd, event.name})))
            continue;
        isChanged = true;
        if ((event.mask & IN_ATTRIB) == 0)
            m_isBeingWritten = (event.mask & IN_MODIFY) != 0;
    }
    if (isChanged)
        Q_EMIT changed();
}

} // namespace irloom
