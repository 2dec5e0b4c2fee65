#pragma once

#include "model/core/Location.h"
#include "model/text/Scanner.h"

#include <string>
#include <vector>

namespace irloom {

/// A definition or declaration outside any function.
struct TopLevelItem {
    /// The same for any spelling of the item: `@main`, `%Pair`, `!3`, `attributes #0`, `target triple`.
    std::string key;
    /// From its first token to its last, in the text.
    llvm::StringRef code;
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
    /// Above every `#N` in the text.
    unsigned firstFreeGroup = 0;
};

Outline outline(llvm::StringRef text);

/// The key of the item that `text` begins with, or nothing if it begins none. Whatever tells items from other
/// text asks this, also of text that does not parse.
std::string itemKey(llvm::StringRef text);

inline Location locationOf(const Token& token) {
    return {token.line, token.column};
}

} // namespace irloom
