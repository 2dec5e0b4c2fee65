#include "app/files/Writing.h"

#include "app/files/KnownFiles.h"
#include "app/files/Notices.h"
#include "model/text/TextFile.h"

#include <QDir>

namespace irloom {

QString suggestedPath(const OpenDocument& open, const QString& ending) {
    const QFileInfo source(open.origin().source);
    const bool hasFolder = !open.origin().source.isEmpty() && !isExample(open.origin().source);
    return (hasFolder ? source.dir() : QDir::current()).filePath(QFileInfo(open.title()).completeBaseName() + ending);
}

Refusal tryWriting(const QString& path, llvm::StringRef bytes) {
    // A pipe with no reader would keep the window waiting for ever.
    return isStream(path) ? QObject::tr("It is a pipe or a device") : refusalOf(writeFile(path, bytes));
}

void tellNotWritten(QWidget* window, const QString& path, const QString& cause) {
    openMessage(window, QMessageBox::Warning, QObject::tr("%1 cannot be written.").arg(path),
                QObject::tr("%1. The file is as it was, and your work is still here.").arg(cause));
}

bool writeOrTell(QWidget* window, const QString& path, llvm::StringRef bytes) {
    const Refusal failure = tryWriting(path, bytes);
    if (failure)
        tellNotWritten(window, path, *failure);
    return !failure;
}

} // namespace irloom
