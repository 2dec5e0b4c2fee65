#include "views/program/LinkedFiles.h"

#include "model/core/Refusal.h"
#include "model/edits/code/SetDirectives.h"
#include "model/text/Links.h"

#include <QDir>
#include <QRegularExpression>

namespace irloom {

namespace {

constexpr std::chrono::milliseconds settling{200};

std::pair<qint64, QDateTime> stampOf(const QString& path) {
    const QFileInfo file(path);
    return {file.size(), file.metadataChangeTime()};
}

bool isSameUnit(const Unit& one, const Unit& other) {
    return one.name == other.name && one.source == other.source;
}

} // namespace

LinkedFiles::LinkedFiles(Editor& editor) : m_editor(editor) {
    m_settle.setSingleShot(true);
    connect(&m_settle, &QTimer::timeout, this, &LinkedFiles::followDisk);
    connect(&editor.document(), &Document::changed, this, &LinkedFiles::followDirectives);
    followDirectives();
}

void LinkedFiles::setPath(const QString& path) {
    if (std::exchange(m_path, path) == path)
        return;
    m_linking.sourceName = QFileInfo(path).fileName().toStdString();
    load();
}

QString LinkedFiles::folder() const {
    return m_path.isEmpty() ? QString() : QFileInfo(m_path).path();
}

QString LinkedFiles::pathOf(const std::string& name) const {
    return QDir(folder()).filePath(QString::fromStdString(name));
}

std::string LinkedFiles::nameOf(const std::string& path) const {
    llvm::StringRef name = path;
    if (!m_path.isEmpty())
        name.consume_front(folder().toStdString() + "/");
    return name.str();
}

void LinkedFiles::setClangOptions(ClangOptions options) {
    m_clang = std::move(options);
    load();
    Q_EMIT clangOptionsChanged();
}

bool LinkedFiles::hasCompiledCode() const {
    return isCompiledByClang(m_path) || llvm::any_of(m_linking.units, [](const Unit& unit) {
               return isCompiledByClang(QString::fromStdString(unit.name));
           });
}

void LinkedFiles::whenReady(std::function<void()> then) {
    m_editor.typing().whenRead([this, then = std::move(then)] {
        followDisk();
        if (isReady())
            then();
        else
            m_waiting = then;
    });
}

void LinkedFiles::impose(Linking linking) {
    m_isImposed = true;
    m_load.reset();
    m_stamps.clear();
    m_watcher.reset();
    m_directives.clear();
    m_linking.libraries.clear();
    take({.units = std::move(linking.units)});
}

std::vector<LinkedFiles::Entry> LinkedFiles::entries() const {
    std::vector<Entry> entries;
    for (const std::string& directive : m_directives)
        entries.push_back({QString::fromStdString(linkedFileIn(directive).value_or("")), directive});
    for (const Unit& unit : m_linking.units) {
        const QFileInfo file(pathOf(unit.name));
        if (!m_load && llvm::none_of(entries, [&](const Entry& each) {
                return QFileInfo(pathOf(each.name.toStdString())) == file;
            }))
            entries.push_back({QString::fromStdString(unit.name)});
    }
    for (const std::string& library : m_linking.libraries)
        entries.push_back({.name = QString::fromStdString(library), .isLibrary = true});
    return entries;
}

void LinkedFiles::link(const QString& path) {
    if (m_isImposed)
        return m_editor.report(tr("This file is linked as it was graded. Close it and open it again to change that."));
    const QFileInfo file(path);
    if (file == QFileInfo(m_path) ||
        llvm::any_of(entries(), [&](const Entry& each) { return QFileInfo(pathOf(each.name.toStdString())) == file; }))
        return m_editor.report(tr("%1 is part of the program already.").arg(file.fileName()));
    if (path.contains(QRegularExpression(R"(\.so(\.\d+)*$)"))) {
        m_linking.libraries.push_back(path.toStdString());
        Q_EMIT outdated();
        return Q_EMIT changed();
    }
    // Without symbolic links, for which `..` would lead elsewhere.
    const QDir from(QDir(folder()).canonicalPath());
    const QString name = m_path.isEmpty() || m_path.startsWith(':')
                             ? path
                             : from.relativeFilePath(QDir(file.dir().canonicalPath()).filePath(file.fileName()));
    std::vector<std::string> directives = m_editor.snapshot().annotations().directives;
    directives.push_back(linkDirective(name.toStdString()));
    m_editor.report(m_editor.apply(SetDirectives{"Link file", directives}));
}

void LinkedFiles::unlink(const Entry& entry) {
    if (entry.isLibrary) {
        std::erase(m_linking.libraries, entry.name.toStdString());
        Q_EMIT outdated();
        return Q_EMIT changed();
    }
    std::vector<std::string> directives = m_editor.snapshot().annotations().directives;
    std::erase(directives, entry.directive);
    m_editor.report(m_editor.apply(SetDirectives{"Unlink file", directives}));
}

void LinkedFiles::followDirectives() {
    std::vector<std::string> directives = m_editor.snapshot().annotations().directives;
    std::erase_if(directives, [this](const std::string& each) { return m_isImposed || !linkedFileIn(each); });
    if (std::exchange(m_directives, directives) != directives)
        load();
}

void LinkedFiles::followDisk() {
    if (llvm::any_of(m_stamps, [](const auto& each) { return stampOf(each.first) != each.second; }))
        load();
}

void LinkedFiles::load() {
    if (m_isImposed)
        return;
    m_load.reset();
    m_stamps.clear();
    m_watcher.reset();
    const std::string holder = m_path.isEmpty() ? "Untitled" : m_path.toStdString();
    std::vector<UnitRequest> requests;
    for (const std::string& directive : m_directives) {
        const std::string name = linkedFileIn(directive).value_or("");
        if (m_path.isEmpty() && QDir::isRelativePath(QString::fromStdString(name)))
            return take(
                {.failure = {{.problem = {.message = sentence("Save the document, so that {0} can be found beside it.",
                                                              name)}}}});
        requests.push_back({linkedPath(holder, name), holder});
    }
    if (requests.empty())
        return take({});
    m_watcher = std::make_unique<QFileSystemWatcher>();
    for (const auto signal : {&QFileSystemWatcher::fileChanged, &QFileSystemWatcher::directoryChanged})
        connect(m_watcher.get(), signal, this, [this] { m_settle.start(settling); });
    m_load = std::make_unique<UnitLoad>(m_path.toStdString(), requests, m_clang);
    connect(m_load.get(), &UnitLoad::dependsOn, this, &LinkedFiles::watch);
    connect(m_load.get(), &UnitLoad::finished, this, [this](const LoadedUnits& loaded) {
        m_load.release()->deleteLater();
        take(loaded);
    });
    Q_EMIT changed();
}

/// Its folder too, since the file may be missing, or be replaced by another.
void LinkedFiles::watch(const QString& path) {
    if (!m_stamps.emplace(path, stampOf(path)).second)
        return;
    for (const QString& each : {path, QFileInfo(path).path()}) {
        if (QFileInfo::exists(each))
            m_watcher->addPath(each);
    }
}

void LinkedFiles::take(LoadedUnits loaded) {
    for (Unit& unit : loaded.units)
        unit.name = nameOf(unit.name);
    Refusal obstacle;
    if (loaded.failure) {
        const auto& [file, problem] = *loaded.failure;
        obstacle = QString::fromStdString(
            (problem.code == Code::Unreadable || file.empty() ? "" : nameOf(file) + ": ") + problem.message);
    }
    const bool isSame = obstacle == m_obstacle && std::ranges::equal(loaded.units, m_linking.units, isSameUnit);
    m_obstacle = obstacle;
    m_linking.units = std::move(loaded.units);
    if (!isSame)
        Q_EMIT outdated();
    announce();
}

void LinkedFiles::setSourceState(bool isCompiling, Refusal obstacle) {
    m_isCompiling = isCompiling;
    m_sourceObstacle = std::move(obstacle);
    announce();
}

void LinkedFiles::announce() {
    Q_EMIT changed();
    // Not from within a change of the document, of which others have still to hear.
    if (m_waiting)
        QTimer::singleShot(0, this, [this, then = std::exchange(m_waiting, {})] { whenReady(then); });
}

} // namespace irloom
