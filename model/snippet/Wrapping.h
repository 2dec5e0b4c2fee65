#pragma once

#include "model/core/Snapshot.h"
#include "model/snippet/Snippet.h"

#include <llvm/ADT/StringSet.h>

#include <set>

namespace irloom {

/// Names that the wrapping makes up start with this. A numbered value gets it before its number.
inline constexpr llvm::StringLiteral wrappingPrefix = "irloom.snippet.";

/// A snippet as a module that LLVM can parse: its top-level items, and then its loose code inside a function whose
/// arguments are the host's values. Both parts keep the snippet's lines.
struct Wrapping {
    std::string text;
    /// Of the snippet. The second part starts after this many lines.
    unsigned lineCount = 0;
    bool hasCode = false;
    /// The snippet's lines on which `poison` stands for a hole.
    std::set<unsigned> holeLines;
    /// The bare names of the labels and globals that the snippet uses and does not define.
    std::vector<std::string> outsideLabels;
    llvm::StringSet<> standIns;
    /// The structs that it uses or defines, which the context has already. `text` does not define them.
    std::vector<llvm::StructType*> knownStructs;
};

/// `isBound` tells whether a name of one of the host's values is to mean that value, and not a hole.
llvm::Expected<Wrapping> wrap(const Snapshot& snapshot, const llvm::Function* host, const Snippet& snippet,
                              llvm::function_ref<bool(llvm::StringRef)> isBound);

} // namespace irloom
