#include "app/files/DiskWatcher.h"

#include "app/window/DocumentTab.h"
#include "model/text/TextFile.h"

#include <QFileInfo>

namespace irloom {

namespace {

constexpr std::chrono::milliseconds settling{200};
constexpr std::chrono::seconds patience{5};

} // namespace

DiskWatcher::DiskWatcher(DocumentTab& tab, WorkerPool& pool) : m_tab(tab), m_pool(pool) {
    m_settle.setSingleShot(true);
    m_patience.setSingleShot(true);
    connect(&m_settle, &QTimer::timeout, this, &DiskWatcher::compare);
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

void DiskWatcher::takeOver(const DiskWatcher& other) {
    if (!other.m_path.isEmpty())
        watch(other.m_path, other.m_base);
}

std::optional<std::string> DiskWatcher::contents() const {
    return QFileInfo(m_path).isFile() ? llvm::expectedToOptional(readFile(m_path)) : std::nullopt;
}

bool DiskWatcher::holdsOtherText() const {
    const std::optional<std::string> bytes = contents();
    return bytes && fingerprintOf(*bytes) != m_base && *bytes != m_tab.document().text();
}

void DiskWatcher::compare() {
    m_events.listen(m_path);
    const std::optional<std::string> bytes = contents();
    const auto now = bytes ? std::optional(fingerprintOf(*bytes)) : std::nullopt;
    const bool isBase = now && now == m_base;
    const State state = isBase                      ? State::Whole
                        : !bytes                    ? State::Missing
                        : m_events.isBeingWritten() ? State::BeingWritten
                        : bytes->empty()            ? State::Empty
                                                    : State::Whole;
    if (std::exchange(m_state, state) != state)
        state == State::Whole ? m_patience.stop() : m_patience.start(patience);
    const auto seen = state == State::Whole ? now : std::nullopt;
    if (std::exchange(m_seen, seen) == seen)
        return;
    m_load.reset();
    if (isBase) {
        m_tab.document().setFileGone(false);
        if (std::exchange(m_hasTold, false))
            m_tab.banner().hide();
    } else if (state == State::Whole) {
        reload();
    }
}

void DiskWatcher::tellOfState() {
    if (m_state == State::BeingWritten)
        return tell(tr("Another program is writing %1. It is reloaded when that is done.").arg(m_tab.title()),
                    m_tab.document().hasEdits() ? QString() : tr("Reload now"));
    if (m_state == State::Empty)
        tell(tr("%1 is empty on the disk. It is still here: save it to keep it.").arg(m_tab.title()), tr("Reload"));
    else
        tell(tr("%1 is gone from the disk, or cannot be read. It is still here: save it to keep it.")
                 .arg(m_tab.title()));
    m_tab.document().setFileGone(true);
}

/// The button, if there is a `verb` for it, reloads.
void DiskWatcher::tell(const QString& news, const QString& verb) {
    m_hasTold = true;
    m_tab.banner().tell(news, verb, [this] { load(); });
}

void DiskWatcher::reload() {
    if (m_tab.document().hasEdits())
        tell(tr("%1 on the disk differs from what is here, and you have unsaved changes.").arg(m_tab.title()),
             tr("Drop my changes and reload"));
    else
        load();
}

void DiskWatcher::load() {
    m_load = std::make_unique<FileLoad>(m_path, m_pool);
    m_load->skipReadingAhead();
    connect(m_load.get(), &FileLoad::loaded, this,
            [this, revision = m_tab.document().revision()](LoadedFile& file) { show(file, revision); });
    connect(m_load.get(), &FileLoad::failed, this,
            [this](const QString& reason) { tell(tr("%1 cannot be reloaded. %2").arg(m_tab.title(), reason)); });
}

void DiskWatcher::show(LoadedFile& file, std::uint64_t revision) {
    if (revision != m_tab.document().revision())
        return reload();
    m_base = m_seen = file.fingerprint;
    m_hasTold = false;
    m_patience.stop();
    m_tab.banner().hide();
    m_tab.reload(file);
}

} // namespace irloom
