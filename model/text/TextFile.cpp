#include "model/text/TextFile.h"

#include "model/core/Refusal.h"

#include <llvm/Support/FileSystem.h>

#include <QFile>
#include <QFileInfo>
#include <QSaveFile>

#include <cstdio>

namespace irloom {

namespace {

llvm::Error failureOf(const QFileDevice& file) {
    return refuse("{0}", file.errorString().toStdString());
}

llvm::Error tooLarge() {
    return llvm::make_error<FileTooLarge>(sentence("The file is larger than the limit of {0} MB", largestFile >> 20),
                                          llvm::inconvertibleErrorCode());
}

/// Not through Qt, which forgets the cause when a write fails after a part of it went through.
llvm::Error writeAll(int descriptor, llvm::StringRef bytes) {
    llvm::raw_fd_ostream out(descriptor, /*shouldClose=*/false, /*unbuffered=*/true);
    out << bytes;
    const std::error_code cause = out.error();
    out.clear_error();
    return llvm::errorCodeToError(cause);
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
    if (path == "-")
        return writeAll(fileno(stdout), bytes);
    if (QFileInfo(path).isDir())
        return refuse("It is a folder");
    if (isStream(path)) {
        QFile stream(path);
        return stream.open(QIODevice::WriteOnly) ? writeAll(stream.handle(), bytes) : failureOf(stream);
    }
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly))
        return failureOf(file);
    IRLOOM_TRY(writeAll(file.handle(), bytes));
    return file.commit() ? llvm::Error::success() : failureOf(file);
}

bool isStream(const QString& path) {
    llvm::sys::fs::file_status status;
    return path == "-" || (!llvm::sys::fs::status(path.toStdString(), status) && llvm::sys::fs::is_other(status));
}

} // namespace irloom
