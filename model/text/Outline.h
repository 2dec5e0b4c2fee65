#pragma once

#include "model/text/Scanner.h"
#include "model/text/SourceMap.h"

#include <string>
#include <vector>

namespace irloom {

/// A definition or declaration outside any function.
struct TopLevelItem {
    /// The same for any spelling of the item: `@main`, `%Pair`, `!3`, `attributes #0`, `target triple`.
    std::string key;
    SourceRange range;
};

struct CommentToken {
    Token token;
    /// Whether code stands before it on its line.
    bool followsCode = false;
};

/// A text's top-level items and all of its comments, in order.
struct Outline {
    std::vector<TopLevelItem> items;
    std::vector<CommentToken> comments;
};

Outline outline(llvm::StringRef text);

/// The key of the item that `text` begins with, or nothing if it begins none.
std::string itemKey(llvm::StringRef text);

inline Location locationOf(const Token& token) {
    return {token.line, token.column};
}

} // namespace irloom
