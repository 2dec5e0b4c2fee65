#include "model/snippet/Sorting.h"

#include "model/text/Outline.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

namespace irloom {

namespace {

using Statement = llvm::ArrayRef<Token>;

/// Takes the tokens up to the end of a line on which all brackets are closed.
Statement takeStatement(llvm::ArrayRef<Token>& tokens) {
    std::size_t count = 0;
    for (int depth = 0;
         count < tokens.size() && (count == 0 || depth > 0 || tokens[count].line == tokens[count - 1].line ||
                                   (tokens.front().is("define") && tokens[count].is("{")));)
        depth += tokens[count++].nesting();
    return std::exchange(tokens, tokens.drop_front(count)).take_front(count);
}

bool isDropped(Statement statement) {
    const Token& first = statement.front();
    const auto isDebugCall = [](const Token& token) { return token.text.starts_with("@llvm.dbg."); };
    return llvm::is_contained({"target", "source_filename", "`", "}"}, first.text) || first.text.starts_with("#dbg_") ||
           first.text.starts_with("!llvm.") || (!first.is("define") && llvm::any_of(statement, isDebugCall));
}

/// Debug records inside a pasted function, which may lack the metadata that they name.
std::vector<Token> withoutDebugLines(Statement statement) {
    std::vector<Token> kept;
    for (std::size_t first = 0, end = 0; first < statement.size(); first = end) {
        while (end < statement.size() && statement[end].line == statement[first].line)
            ++end;
        const Statement line = statement.slice(first, end - first);
        if (first == 0 || line.front().is("}") || line.front().is("target") || !isDropped(line))
            llvm::append_range(kept, line);
    }
    return kept;
}

bool isNumbered(const Token& token) {
    return (token.kind == Lexeme::Metadata || token.kind == Lexeme::Hash) && token.text.size() > 1 &&
           llvm::isDigit(token.text[1]);
}

/// Attachments and attribute groups whose numbers the snippet does not define. irloom's marks get their node.
void dropDanglingNumbers(std::vector<Token>& tokens, const llvm::StringSet<>& defined) {
    std::vector<Token> kept;
    for (const Token& token : tokens) {
        const Token before = kept.empty() ? Token() : kept.back();
        if (!isNumbered(token) ||
            defined.contains((token.kind == Lexeme::Hash ? "attributes " : "") + token.text.str())) {
            kept.push_back(token);
        } else if (before.text.starts_with("!irloom.")) {
            kept.push_back({Lexeme::Metadata, "!{}", token.line});
        } else if (token.kind == Lexeme::Metadata && before.kind == Lexeme::Metadata) {
            kept.pop_back();
            if (!kept.empty() && kept.back().is(","))
                kept.pop_back();
        } else if (token.kind == Lexeme::Metadata) {
            kept.push_back(token);
        }
    }
    tokens = std::move(kept);
}

} // namespace

SortedTokens sortTokens(llvm::StringRef text, CodeSource source) {
    std::vector<Token> tokens = scan(text);
    std::erase_if(tokens, [](const Token& token) { return token.kind == Lexeme::Comment; });
    SortedTokens sorted;
    for (llvm::ArrayRef<Token> rest = tokens; !rest.empty();) {
        const Statement statement = takeStatement(rest);
        if (isDropped(statement))
            continue;
        std::string key = itemKey(
            text.slice(statement.front().text.begin() - text.begin(), statement.back().text.end() - text.begin()));
        llvm::append_range(key.empty() ? sorted.code : sorted.topLevel, withoutDebugLines(statement));
        if (!key.empty())
            sorted.keys.insert(key);
    }
    if (source == CodeSource::Pasted) {
        dropDanglingNumbers(sorted.topLevel, sorted.keys);
        dropDanglingNumbers(sorted.code, sorted.keys);
    }
    return sorted;
}

} // namespace irloom
