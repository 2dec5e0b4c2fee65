#pragma once

#include "codegen/client/ClangOptions.h"
#include "codegen/client/FindClang.h"

#include <QStringList>

namespace irloom {

/// For a clang that works in the file's folder, and writes IR to its standard output.
QStringList clangArguments(const Clang& clang, const QString& path, const ClangOptions& options);

} // namespace irloom
