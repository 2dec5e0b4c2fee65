#include "views/source/FindSource.h"

#include "model/core/Refusal.h"
#include "model/text/TextFile.h"

#include <QDir>

namespace irloom {

llvm::Expected<std::string> findSource(const SourceFile& file, const QString& folder) {
    constexpr qint64 largestSource = 8 << 20;
    if (file.text)
        return *file.text;
    const QString name = QString::fromStdString(file.name);
    const QDir home(folder);
    bool hasChanged = false;
    for (const QString& path : {home.filePath(QDir(QString::fromStdString(file.folder)).filePath(name)),
                                home.filePath(name), home.filePath(QFileInfo(name).fileName())}) {
        // What /proc holds has no size, and reading it may never end.
        const QFileInfo found(path);
        if (!found.isFile() || found.size() == 0 || found.size() > largestSource)
            continue;
        std::optional<std::string> text = llvm::expectedToOptional(readFile(path));
        if (text && file.isCompiledFrom(*text))
            return std::move(*text);
        hasChanged |= text.has_value();
    }
    if (hasChanged)
        return refuse("{0} has changed since this IR was compiled, so its lines would mislead.", file.name);
    return refuse("{0} is neither where it was compiled nor beside this file.", file.name);
}

} // namespace irloom
