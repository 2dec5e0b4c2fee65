#pragma once

#include "model/syntax/Rewrite.h"

namespace irloom {

/// A file as today's LLVM wants it.
struct Upgrade {
    /// Its original is the file in UTF-8, line for line.
    syntax::Rewrite rewrite;
    /// What was rewritten, each with its repair, at its place in the original.
    std::vector<Diagnostic> warnings;
};

/// Rewrites old IR, and what editors, slides and web pages do to a text. The result need not parse.
/// Nothing if the bytes parse as they are, or hold nothing to rewrite. Like `readText`, it gives them to LLVM.
std::optional<Upgrade> upgrade(const std::string& bytes);

/// Whether lines end in a lone CR. LLVM reads such a text, but as one line.
bool hasOnlyCarriageReturns(llvm::StringRef bytes);

/// The first kind of thing that `upgrade` would rewrite, wherever it occurs, with repairs that change `bytes`.
std::vector<Diagnostic> findOutdated(const std::string& bytes);

} // namespace irloom
