#pragma once

#include "model/snippet/Snippet.h"
#include "model/text/Scanner.h"

#include <llvm/ADT/StringSet.h>

namespace irloom {

/// A snippet's tokens, without comments and without what cannot mean anything in another module.
struct SortedTokens {
    std::vector<Token> topLevel;
    std::vector<Token> code;
    /// The `itemKey` of each top-level item.
    llvm::StringSet<> keys;
};

SortedTokens sortTokens(llvm::StringRef text, CodeSource source);

} // namespace irloom
