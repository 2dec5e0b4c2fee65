#pragma once

#include "model/core/Snapshot.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <optional>

namespace irloom {

/// What follows `; irloom:` in a comment, or nothing if the comment is no directive. The prefix may be
/// typed loosely, since a line that was meant as a goal must never pass for a comment.
std::optional<llvm::StringRef> directiveIn(llvm::StringRef comment);

/// Without the blanks at either end. In front, no-break spaces and the like count too.
llvm::StringRef trimBlanks(llvm::StringRef text);

/// With a plain space for each no-break space and the like, outside strings.
std::string withPlainBlanks(llvm::StringRef directive);

/// A text in which each directive is what `change` makes of it. One for which it gives nothing goes, with its line.
std::string withDirectivesChanged(llvm::StringRef text,
                                  llvm::function_ref<std::optional<std::string>(llvm::StringRef)> change);

/// A text less irloom's own lines.
std::string withoutDirectives(llvm::StringRef text);

inline constexpr llvm::StringLiteral currentFormat = "format 1";

/// As they are written, in order.
std::vector<std::string> directivesIn(const SourceText& text);

/// Records the directives of the snapshot's text in its annotations. A `place` that names no block is left out.
void readDirectives(Snapshot& snapshot);

/// Those that say what the annotations hold, places included, and not the format.
std::vector<std::string> directivesOf(const Snapshot& snapshot);

/// Whether a text is for the user to go on with, and keeps its directives, or for other tools.
enum class Purpose : std::uint8_t { Save, Export };

} // namespace irloom
