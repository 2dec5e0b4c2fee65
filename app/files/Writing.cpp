#include "app/files/Writing.h"

#include "app/files/KnownFiles.h"
#include "app/files/Notices.h"
#include "model/text/TextFile.h"

#include <QDir>

namespace irloom {

QString suggestedPath(const DocumentTab& tab, const QString& ending) {
    const QFileInfo source(tab.origin().source);
    const bool hasFolder = !tab.origin().source.isEmpty() && !isExample(tab.origin().source);
    return (hasFolder ? source.dir() : QDir::current()).filePath(QFileInfo(tab.title()).completeBaseName() + ending);
}

bool writeOrTell(QWidget* window, const QString& path, llvm::StringRef bytes) {
    // A pipe with no reader would keep the window waiting for ever.
    const Refusal failure =
        isStream(path) ? QObject::tr("It is a pipe or a device") : refusalOf(writeFile(path, bytes));
    if (failure)
        openMessage(window, QMessageBox::Warning, QObject::tr("%1 cannot be written.").arg(path),
                    QObject::tr("%1. The file is as it was, and your work is still here.").arg(*failure));
    return !failure;
}

} // namespace irloom
