#pragma once

#include "app/window/DocumentTab.h"

namespace irloom {

/// Beside the document's source, with `ending` in place of its extension.
QString suggestedPath(const DocumentTab& tab, const QString& ending);

/// False if the file could not be written, which a message then says.
bool writeOrTell(QWidget* window, const QString& path, llvm::StringRef bytes);

} // namespace irloom
