#include "model/text/TextFile.h"

#include "model/core/Refusal.h"

#include <QFile>
#include <QFileInfo>
#include <QSaveFile>

namespace irloom {

namespace {

llvm::Error failureOf(const QFileDevice& file) {
    return refuse("{0}", file.errorString().toStdString());
}

llvm::Error tooLarge() {
    return llvm::make_error<FileTooLarge>(sentence("The file is larger than the limit of {0} MB", largestFile >> 20),
                                          llvm::inconvertibleErrorCode());
}

} // namespace

llvm::Expected<std::string> readFile(const QString& path) {
    QFile file(path);
    if (path != "-" && QFileInfo(path).isDir())
        return refuse("It is a folder");
    if (!(path == "-" ? file.open(stdin, QIODevice::ReadOnly) : file.open(QIODevice::ReadOnly)))
        return failureOf(file);
    if (file.size() > largestFile)
        return tooLarge();
    std::string bytes;
    bytes.reserve(file.size());
    // In pieces, because a pipe has no size and may have no end.
    for (QByteArray piece; !(piece = file.read(1 << 20)).isEmpty();) {
        bytes.append(piece.constData(), piece.size());
        if (std::cmp_greater(bytes.size(), largestFile))
            return tooLarge();
    }
    if (file.error() != QFileDevice::NoError)
        return failureOf(file);
    return bytes;
}

llvm::Error writeFile(const QString& path, llvm::StringRef bytes) {
    QSaveFile file(path);
    const auto size = static_cast<qint64>(bytes.size());
    // Qt 6.4's commit() does not notice that its own flush failed, as on a full disk.
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes.data(), size) != size || !file.flush() || !file.commit())
        return failureOf(file);
    return llvm::Error::success();
}

} // namespace irloom
