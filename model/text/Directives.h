#pragma once

#include "model/core/Snapshot.h"

#include <optional>

namespace irloom {

/// What follows `; irloom:` in a comment, or nothing if the comment is no directive. The prefix may be
/// typed loosely, since a line that was meant as a goal must never pass for a comment.
std::optional<llvm::StringRef> directiveIn(llvm::StringRef comment);

/// With a plain space for each no-break space and the like, outside strings.
std::string withPlainBlanks(llvm::StringRef directive);

/// A text less irloom's own lines.
std::string withoutDirectives(llvm::StringRef text);

/// Records directives in the snapshot's annotations. A `place` that names no block is dropped.
void readDirectives(Snapshot& snapshot, llvm::ArrayRef<llvm::StringRef> directives);

/// The comment lines that record the snapshot's directives and places; none if there is nothing to record.
std::vector<std::string> directiveLines(const Snapshot& snapshot);

} // namespace irloom
