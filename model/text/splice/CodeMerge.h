#pragma once

#include <llvm/ADT/StringRef.h>

#include <optional>
#include <string>

namespace irloom {

/// One statement as its author wrote it, and as LLVM prints it before and after a change.
struct Versions {
    llvm::StringRef written;
    llvm::StringRef before;
    llvm::StringRef after;
    /// Whether the change leaves alone all that the author may have left out for the parser to infer, such as the
    /// type that an alignment follows from.
    bool keepsShape = false;
};

/// The author's code with just the change made in it. Nothing if that cannot be done for sure.
std::optional<std::string> mergeCode(const Versions& versions);

} // namespace irloom
