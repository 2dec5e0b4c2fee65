#pragma once

#include "codegen/client/ClangOptions.h"

#include <QStringList>

namespace irloom {

/// For a clang that works in the file's folder, and writes IR to its standard output.
QStringList clangArguments(const QString& path, const ClangOptions& options);

} // namespace irloom
