#pragma once

#include "model/query/SourceLines.h"

#include <QString>

namespace irloom {

/// The text of a file that debug info names: from the debug info itself, from where it was compiled, or from the
/// `folder` of the IR. It is an error if there is none, or only one that has changed since.
llvm::Expected<std::string> findSource(const SourceFile& file, const QString& folder);

} // namespace irloom
