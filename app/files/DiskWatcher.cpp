#include "app/files/DiskWatcher.h"

#include "app/files/OpenDocument.h"
#include "model/text/TextFile.h"

#include <QFileInfo>

namespace irloom {

namespace {

constexpr std::chrono::milliseconds settling{200};
constexpr std::chrono::seconds patience{5};

} // namespace

std::optional<std::size_t> fingerprintOfFile(const QString& path) {
    const auto bytes = QFileInfo(path).isFile() ? llvm::expectedToOptional(readFile(path)) : std::nullopt;
    return bytes ? std::optional(fingerprintOf(*bytes)) : std::nullopt;
}

DiskWatcher::DiskWatcher(OpenDocument& owner, WorkerPool& pool) : m_owner(owner), m_pool(pool) {
    m_settle.setSingleShot(true);
    m_patience.setSingleShot(true);
    connect(&m_settle, &QTimer::timeout, this, &DiskWatcher::look);
    connect(&m_patience, &QTimer::timeout, this, &DiskWatcher::tellOfState);
    connect(&m_events, &FileEvents::changed, this, [this] { m_settle.start(settling); });
}

void DiskWatcher::watch(const QString& path, std::optional<std::size_t> base) {
    m_path = path;
    m_base = m_seen = base;
    m_state = State::Whole;
    m_patience.stop();
    m_load.reset();
    m_events.listen(path);
    // It may have changed since it was read.
    m_settle.start(settling);
}

void DiskWatcher::look() {
    m_events.listen(m_path);
    m_owner.disk().run(
        QFileInfo(m_path).size(), [path = m_path] { return fingerprintOfFile(path); },
        [this, path = m_path](std::optional<std::size_t> now) {
            if (path == m_path)
                compare(now);
        });
}

void DiskWatcher::compare(std::optional<std::size_t> now) {
    const bool isBase = now && now == m_base;
    const State state = isBase                      ? State::Whole
                        : !now                      ? State::Missing
                        : m_events.isBeingWritten() ? State::BeingWritten
                        : now == fingerprintOf({})  ? State::Empty
                                                    : State::Whole;
    if (std::exchange(m_state, state) != state)
        state == State::Whole ? m_patience.stop() : m_patience.start(patience);
    const auto seen = state == State::Whole ? now : std::nullopt;
    if (std::exchange(m_seen, seen) == seen)
        return;
    m_load.reset();
    if (isBase) {
        m_owner.document().setFileGone(false);
        if (std::exchange(m_hasTold, false))
            Q_EMIT m_owner.noticeWithdrawn();
    } else if (state == State::Whole) {
        reload();
    }
}

void DiskWatcher::tellOfState() {
    if (m_state == State::BeingWritten)
        return tell(tr("Another program is writing %1. It is reloaded when that is done.").arg(m_owner.title()),
                    m_owner.hasEdits() ? QString() : tr("Reload now"));
    if (m_state == State::Empty)
        tell(tr("%1 is empty on the disk. It is still here: save it to keep it.").arg(m_owner.title()), tr("Reload"));
    else
        tell(tr("%1 is gone from the disk, or cannot be read. It is still here: save it to keep it.")
                 .arg(m_owner.title()));
    m_owner.document().setFileGone(true);
}

/// The button, if there is a `verb` for it, reloads.
void DiskWatcher::tell(const QString& news, const QString& verb) {
    m_hasTold = true;
    Q_EMIT m_owner.noticed(news, verb, [this] { load(); });
}

void DiskWatcher::reload() {
    if (m_owner.hasEdits())
        tell(tr("%1 on the disk differs from what is here, and you have unsaved changes.").arg(m_owner.title()),
             tr("Drop my changes and reload"));
    else
        load();
}

void DiskWatcher::load() {
    m_load = std::make_unique<FileLoad>(m_path, m_owner.links().clangOptions(), m_pool);
    m_load->skipReadingAhead();
    connect(m_load.get(), &FileLoad::loaded, this,
            [this, revision = m_owner.document().revision()](LoadedFile& file) { show(file, revision); });
    // What is typed meanwhile is not to be replaced unasked.
    connect(
        &m_owner.source(), &CompiledSource::typed, m_load.get(),
        [this] {
            m_load.reset();
            reload();
        },
        Qt::SingleShotConnection);
    connect(m_load.get(), &FileLoad::failed, this,
            [this](const QString& reason) { tell(tr("%1 cannot be reloaded. %2").arg(m_owner.title(), reason)); });
}

void DiskWatcher::show(LoadedFile& file, std::uint64_t revision) {
    if (revision != m_owner.document().revision())
        return reload();
    m_owner.source().disconnect(m_load.get());
    m_base = m_seen = file.fingerprint;
    m_hasTold = false;
    m_patience.stop();
    Q_EMIT m_owner.noticeWithdrawn();
    m_owner.reload(file);
}

} // namespace irloom
