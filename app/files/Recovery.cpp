#include "app/files/Recovery.h"

#include "app/files/Notices.h"
#include "model/text/TextFile.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QPushButton>
#include <QUuid>

namespace irloom {

namespace {

/// From the first change that the copy lacks. Later changes do not put it off.
constexpr std::chrono::seconds delay(2);

/// A copy is one line of JSON with this, and then the text.
struct Header {
    Origin origin;
    /// See `DiskWatcher::base`.
    std::optional<std::size_t> base;
};

std::string headerOf(DocumentTab& tab) {
    QJsonObject header{{"path", tab.origin().path}, {"source", tab.origin().source}};
    if (const std::optional<std::size_t> base = tab.watcher().base())
        header["base"] = QString::number(*base);
    return QJsonDocument(header).toJson(QJsonDocument::Compact).toStdString() + "\n";
}

Header headerIn(const QString& copy) {
    QFile file(copy);
    const QJsonObject header =
        file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readLine()).object() : QJsonObject();
    bool hasBase = false;
    const std::size_t base = header["base"].toString().toULongLong(&hasBase);
    return {{header["path"].toString(), header["source"].toString()}, hasBase ? std::optional(base) : std::nullopt};
}

} // namespace

Recovery::Recovery(Workspace& workspace, Opener& opener, const QString& folder)
    : m_workspace(workspace), m_opener(opener), m_folder(folder) {
    m_delay.setSingleShot(true);
    connect(&m_delay, &QTimer::timeout, this, [this] {
        for (const auto& tab : m_workspace.tabs())
            write(*tab);
    });
    connect(&workspace, &Workspace::added, this, &Recovery::follow);
    connect(&workspace, &Workspace::removing, this, &Recovery::discard);
}

void Recovery::offerOrphans() {
    std::vector<std::shared_ptr<Copy>> orphans;
    QStringList names;
    for (const QFileInfo& file : m_folder.entryInfoList({"*.unsaved"}, QDir::Files, QDir::Time)) {
        if (std::optional<Copy> orphan = claim(file.filePath())) {
            orphans.push_back(std::make_shared<Copy>(std::move(*orphan)));
            const QString source = headerIn(file.filePath()).origin.source;
            names << tr("%1, as of %2")
                         .arg(source.isEmpty() ? tr("Untitled") : source,
                              QLocale().toString(file.lastModified(), QLocale::ShortFormat));
        }
    }
    if (orphans.empty())
        return;
    QMessageBox& question =
        openMessage(m_workspace.window(), QMessageBox::Question, tr("irloom ended with unsaved work. Restore it?"),
                    names.join('\n'), QMessageBox::Open | QMessageBox::Discard | QMessageBox::Cancel);
    question.button(QMessageBox::Open)->setText(tr("Restore"));
    question.button(QMessageBox::Discard)->setText(tr("Discard"));
    question.button(QMessageBox::Cancel)->setText(tr("Ask Next Time"));
    question.setDefaultButton(QMessageBox::Open);
    connect(&question, &QMessageBox::finished, this, [this, orphans](int answer) {
        for (const auto& orphan : orphans) {
            if (answer == QMessageBox::Open)
                restore(orphan);
            else if (answer == QMessageBox::Discard)
                QFile::remove(orphan->path);
        }
    });
}

std::optional<Recovery::Copy> Recovery::claim(const QString& path) {
    Copy copy{path, std::make_unique<QLockFile>(path + ".lock")};
    // Only the death of its process makes a lock stale, never its age.
    copy.lock->setStaleLockTime(0);
    return copy.lock->tryLock() ? std::optional(std::move(copy)) : std::nullopt;
}

void Recovery::follow(DocumentTab& tab) {
    connect(&tab.document(), &Document::savedStateChanged, &tab, [this, &tab] { update(tab); });
    connect(&tab.document(), &Document::typed, &tab, [this, &tab] { update(tab); });
    write(tab);
}

void Recovery::update(DocumentTab& tab) {
    if (!tab.document().isModified())
        discard(tab);
    else if (!m_delay.isActive())
        m_delay.start(delay);
}

void Recovery::write(DocumentTab& tab) {
    const Document& document = tab.document();
    if (!document.isModified())
        return;
    if (!m_copies.contains(&tab)) {
        m_folder.mkpath(".");
        const QString path = m_folder.filePath(QUuid::createUuid().toString(QUuid::Id128) + ".unsaved");
        m_copies[&tab] = claim(path).value_or(Copy{path});
    }
    Copy& copy = m_copies[&tab];
    if (copy.revision == document.revision() && !document.hasUnreadText())
        return;
    const Refusal failure = refusalOf(writeFile(copy.path, headerOf(tab) + document.text()));
    copy.revision = failure ? std::nullopt : std::optional(document.revision());
    if (failure && !std::exchange(m_hasComplained, true))
        tab.banner().tell(
            tr("Unsaved work cannot be kept safe from a crash in %1: %2.").arg(m_folder.path(), *failure));
}

void Recovery::discard(const DocumentTab& tab) {
    if (const auto copy = m_copies.extract(&tab))
        QFile::remove(copy.mapped().path);
}

/// The new tab takes the copy over, so that the work is on disk throughout.
void Recovery::restore(const std::shared_ptr<Copy>& orphan) {
    auto bytes = readFile(orphan->path);
    if (!bytes)
        return void(openMessage(m_workspace.window(), QMessageBox::Warning, tr("%1 cannot be read.").arg(orphan->path),
                                *refusalOf(bytes.takeError())));
    const Header header = headerIn(orphan->path);
    m_opener.openUnsaved(header.origin, header.base, bytes->substr(bytes->find('\n') + 1),
                         [this, orphan](const DocumentTab& tab) { m_copies[&tab] = std::move(*orphan); });
}

} // namespace irloom
