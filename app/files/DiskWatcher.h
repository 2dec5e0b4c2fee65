#pragma once

#include "app/files/FileLoad.h"
#include "codegen/linux/FileEvents.h"

namespace irloom {

class OpenDocument;

/// Of what a regular file holds at this moment; nothing if it cannot be read. For any thread.
std::optional<std::size_t> fingerprintOfFile(const QString& path);

/// Keeps a document in step with its file: it reloads an unedited document, and asks about an edited one.
class DiskWatcher : public QObject {
    Q_OBJECT

public:
    DiskWatcher(OpenDocument& owner, WorkerPool& pool);

    /// `base` is the fingerprint of what the file held when the document was read from it or saved, if that is known.
    void watch(const QString& path, std::optional<std::size_t> base);
    std::optional<std::size_t> base() const { return m_base; }
    /// Asks first if that would drop edits.
    void reload();

private:
    /// A compiler that rewrites the file takes it through the last three.
    enum class State : std::uint8_t { Whole, Missing, Empty, BeingWritten };

    void look();
    void compare(std::optional<std::size_t> now);
    void tellOfState();
    void tell(const QString& news, const QString& verb = {});
    void load();
    void show(LoadedFile& file, std::uint64_t revision);

    OpenDocument& m_owner;
    WorkerPool& m_pool;
    QString m_path;
    std::optional<std::size_t> m_base;
    /// The fingerprint that was last acted on.
    std::optional<std::size_t> m_seen;
    State m_state = State::Whole;
    bool m_hasTold = false;
    FileEvents m_events;
    /// A program may write a file in several steps.
    QTimer m_settle;
    /// Runs while the file is not whole, and nothing has been said of it.
    QTimer m_patience;
    std::unique_ptr<FileLoad> m_load;
};

} // namespace irloom
