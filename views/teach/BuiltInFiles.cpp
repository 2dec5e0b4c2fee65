#include "views/teach/BuiltInFiles.h"

#include "model/exercise/Exercise.h"

#include <QDir>

namespace irloom {

namespace {

QByteArray textOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

std::vector<FileEntry> filesIn(const QString& folder) {
    std::vector<FileEntry> entries;
    for (const QFileInfo& info : QDir(folder).entryInfoList(QDir::Files, QDir::Name)) {
        const QString firstLine = QString::fromUtf8(textOf(info.filePath())).section('\n', 0, 0);
        entries.push_back({info.fileName(), firstLine.mid(1).trimmed(), info.filePath()});
    }
    return entries;
}

QString titleOf(const FileEntry& lesson) {
    return QString::fromStdString(Exercise::of(WrittenDirectives(textOf(lesson.path).toStdString()).directives).title);
}

} // namespace

std::vector<FileEntry> examples() {
    return filesIn(":/examples");
}

std::vector<FileEntry> lessons() {
    std::vector<FileEntry> entries = filesIn(":/lessons");
    for (const auto [index, lesson] : llvm::enumerate(entries))
        lesson.title = QString("%1. %2").arg(index + 1).arg(titleOf(lesson));
    return entries;
}

std::optional<FileEntry> lessonTitled(const QString& title) {
    const std::vector<FileEntry> all = lessons();
    const auto found = std::ranges::find(all, title, titleOf);
    return found == all.end() ? std::nullopt : std::optional(*found);
}

std::optional<FileEntry> lessonAfter(const QString& title) {
    const std::vector<FileEntry> all = lessons();
    const auto found = std::ranges::find(all, title, titleOf);
    return all.end() - found > 1 ? std::optional(found[1]) : std::nullopt;
}

} // namespace irloom
