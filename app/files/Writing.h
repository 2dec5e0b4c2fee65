#pragma once

#include "app/files/OpenDocument.h"

namespace irloom {

/// Beside the document's source, with `ending` in place of its extension.
QString suggestedPath(const OpenDocument& open, const QString& ending);

/// Replaces a regular file, or says why not. For any thread.
Refusal tryWriting(const QString& path, llvm::StringRef bytes);
void tellNotWritten(QWidget* window, const QString& path, const QString& cause);

/// False if the file could not be written, which a message then says.
bool writeOrTell(QWidget* window, const QString& path, llvm::StringRef bytes);

} // namespace irloom
