#pragma once

#include "app/files/FileEvents.h"
#include "app/files/FileLoad.h"

namespace irloom {

class DocumentTab;

/// Keeps a tab in step with its file: it reloads an unedited document, and asks about an edited one.
class DiskWatcher : public QObject {
    Q_OBJECT

public:
    DiskWatcher(DocumentTab& tab, WorkerPool& pool);

    /// `base` is the fingerprint of what the file held when the document was read from it or saved, if that is known.
    void watch(const QString& path, std::optional<std::size_t> base);
    /// Watches what `other` does, if anything.
    void takeOver(const DiskWatcher& other);
    std::optional<std::size_t> base() const { return m_base; }
    /// Whether the file, read at this moment, holds a text that the document has never had.
    bool holdsOtherText() const;
    /// Asks first if that would drop edits.
    void reload();

private:
    /// A compiler that rewrites the file takes it through the last three.
    enum class State : std::uint8_t { Whole, Missing, Empty, BeingWritten };

    std::optional<std::string> contents() const;
    void compare();
    void tellOfState();
    void tell(const QString& news, const QString& verb = {});
    void load();
    void show(LoadedFile& file, std::uint64_t revision);

    DocumentTab& m_tab;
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
