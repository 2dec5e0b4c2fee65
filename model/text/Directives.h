#pragma once

#include "model/core/Snapshot.h"

#include <optional>

namespace irloom {

/// What follows `; irloom:` in a comment, or nothing if the comment is no directive.
std::optional<llvm::StringRef> directiveIn(llvm::StringRef comment);

/// Records directives in the snapshot's annotations. A `place` that names no block is dropped.
void readDirectives(Snapshot& snapshot, llvm::ArrayRef<llvm::StringRef> directives);

/// The comment lines that record the snapshot's directives and places; none if there is nothing to record.
std::vector<std::string> directiveLines(const Snapshot& snapshot);

} // namespace irloom
