#pragma once

#include <llvm/ADT/StringRef.h>

#include <optional>
#include <string>

namespace irloom {

/// The file that a `link` directive names, which is empty if it names none. Nothing for any other directive.
std::optional<std::string> linkedFileIn(llvm::StringRef directive);

std::string linkDirective(llvm::StringRef file);

} // namespace irloom
