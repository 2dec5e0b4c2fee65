#include "app/features/Recovery.h"

#include "app/files/Notices.h"
#include "model/text/TextFile.h"

#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/JSON.h>

#include <QPushButton>
#include <QUuid>

namespace irloom {

namespace {

/// From the first change that the copy lacks. Later changes do not put it off.
constexpr std::chrono::seconds delay(2);
/// Room for two paths. LLVM's parser recurses, so a damaged line must not be longer.
constexpr qint64 longestHeader = 10'000;

/// A copy is one line of JSON with this, then the source if there is one, and then the text.
struct Header {
    Origin origin;
    /// See `DiskWatcher::base`.
    std::optional<std::size_t> base;
    std::optional<std::size_t> sourceSize;
    /// Whether only the source has changes.
    bool isCompiled = false;
};

std::string headerOf(DocumentTab& tab) {
    llvm::json::Object header{{"path", tab.origin().path.toStdString()}, {"source", tab.origin().source.toStdString()}};
    if (const std::optional<std::size_t> base = tab.watcher().base())
        header["base"] = std::to_string(*base);
    if (tab.source().hasEdits()) {
        header["source_size"] = tab.source().bytes().size();
        header["is_compiled"] = !tab.document().isModified();
    }
    return llvm::formatv("{0}\n", llvm::json::Value(std::move(header))).str() +
           (tab.source().hasEdits() ? tab.source().bytes() : "");
}

Header headerIn(const QString& copy) {
    QFile file(copy);
    const std::string line = file.open(QIODevice::ReadOnly) ? file.readLine(longestHeader).toStdString() : "";
    const std::optional<llvm::json::Value> value = llvm::expectedToOptional(llvm::json::parse(line));
    const llvm::json::Object* header = value ? value->getAsObject() : nullptr;
    if (!header)
        return {};
    const auto field = [&](llvm::StringRef key) {
        return QString::fromStdString(header->getString(key).value_or("").str());
    };
    bool hasBase = false;
    const std::size_t base = field("base").toULongLong(&hasBase);
    return {{field("path"), field("source")},
            hasBase ? std::optional(base) : std::nullopt,
            header->getInteger("source_size"),
            header->getBoolean("is_compiled").value_or(false)};
}

} // namespace

Recovery::Recovery(Workspace& workspace, Opener& opener, const QString& folder, const QString& formerFolder)
    : m_workspace(workspace), m_opener(opener), m_folder(folder), m_formerFolder(formerFolder) {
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
    const auto copiesIn = [](const QDir& folder) {
        return QDir(folder.path()).entryInfoList({"*.unsaved"}, QDir::Files, QDir::Time);
    };
    for (const QFileInfo& file : copiesIn(m_folder) + copiesIn(m_formerFolder)) {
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
    Copy copy{path, std::make_shared<QLockFile>(path + ".lock")};
    // Only the death of its process makes a lock stale, never its age.
    copy.lock->setStaleLockTime(0);
    return copy.lock->tryLock() ? std::optional(std::move(copy)) : std::nullopt;
}

void Recovery::follow(DocumentTab& tab) {
    connect(&tab.document(), &Document::savedStateChanged, &tab, [this, &tab] { update(tab); });
    connect(&tab.document(), &Document::typed, &tab, [this, &tab] { update(tab); });
    connect(&tab.source(), &CompiledSource::savedStateChanged, &tab, [this, &tab] {
        if (const auto copy = m_copies.find(&tab); copy != m_copies.end())
            copy->second.revision.reset();
        update(tab);
    });
    write(tab);
}

void Recovery::update(DocumentTab& tab) {
    if (!tab.isModified())
        discard(tab);
    else if (!m_delay.isActive())
        m_delay.start(delay);
}

void Recovery::write(DocumentTab& tab) {
    const Document& document = tab.document();
    if (!tab.isModified())
        return;
    Copy& copy = m_copies[&tab];
    if (copy.path.isEmpty()) {
        m_folder.mkpath(".");
        QFile::setPermissions(m_folder.path(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        copy.path = m_folder.filePath(QUuid::createUuid().toString(QUuid::Id128) + ".unsaved");
        copy.lock = claim(copy.path).value_or(Copy()).lock;
    }
    if (std::exchange(copy.revision, document.revision()) == document.revision())
        return;
    const std::shared_ptr<const std::string> bytes = tab.copyOfText(headerOf(tab));
    m_disk.run(
        bytes->size(), [path = copy.path, bytes] { return refusalOf(writeFile(path, *bytes)); },
        [this, path = copy.path](const Refusal& failure) { noteWritten(path, failure); });
}

void Recovery::noteWritten(const QString& path, const Refusal& failure) {
    for (const auto& tab : m_workspace.tabs()) {
        const auto found = m_copies.find(tab.get());
        if (found == m_copies.end() || found->second.path != path)
            continue;
        Copy& copy = found->second;
        if (failure)
            copy.revision.reset();
        else if (copy.forerunner)
            remove(*std::exchange(copy.forerunner, nullptr));
        if (failure && !std::exchange(m_hasComplained, true))
            Q_EMIT tab->noticed(
                tr("Unsaved work cannot be kept safe from a crash in %1: %2.").arg(m_folder.path(), *failure));
    }
}

void Recovery::discard(const DocumentTab& tab) {
    if (const auto copy = m_copies.extract(&tab))
        remove(copy.mapped());
}

/// After any write of it that is under way, and locked until then.
void Recovery::remove(const Copy& copy) {
    if (copy.forerunner)
        remove(*copy.forerunner);
    if (!copy.path.isEmpty())
        m_disk.run(
            QFileInfo(copy.path).size(), [path = copy.path] { return QFile::remove(path); },
            [lock = copy.lock](bool) {});
}

/// The new tab takes the copy over, so that the work is on disk throughout.
void Recovery::restore(const std::shared_ptr<Copy>& orphan) {
    auto bytes = readFile(orphan->path);
    if (!bytes)
        return void(openMessage(m_workspace.window(), QMessageBox::Warning, tr("%1 cannot be read.").arg(orphan->path),
                                *refusalOf(bytes.takeError())));
    const Header header = headerIn(orphan->path);
    const llvm::StringRef rest = llvm::StringRef(*bytes).split('\n').second;
    const std::string source = rest.take_front(header.sourceSize.value_or(0)).str();
    m_opener.openUnsaved(header.origin, header.base, rest.drop_front(source.size()).str(), [=, this](DocumentTab& tab) {
        m_copies[&tab] = QFileInfo(orphan->path).dir() == m_folder ? *orphan : Copy{.forerunner = orphan};
        if (header.sourceSize)
            tab.source().restore(source);
        if (!header.isCompiled)
            tab.document().markUnsaved();
    });
}

} // namespace irloom
