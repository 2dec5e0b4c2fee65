#include "model/text/Outline.h"

#include "model/core/Names.h"

namespace irloom {

namespace {

Token nextCode(Scanner& scanner) {
    Token token = scanner.next();
    while (token.kind == Lexeme::Comment)
        token = scanner.next();
    return token;
}

std::string normalSpelling(const Token& name) {
    const llvm::StringRef rest = name.text.drop_front();
    return rest.starts_with("\"") ? spell(name.text.front(), bareName(rest)) : name.text.str();
}

std::string keyOfFunction(Scanner rest) {
    Token token = rest.next();
    while (token && token.kind != Lexeme::Global)
        token = rest.next();
    return token ? normalSpelling(token) : "define";
}

std::string keyOfItem(const Token& first, Scanner rest) {
    if (first.is("define") || first.is("declare"))
        return keyOfFunction(rest);
    if (first.is("source_filename") || first.is("uselistorder") || first.is("uselistorder_bb") || first.is("^"))
        return first.text.str();
    const bool isName = first.kind == Lexeme::Global || first.kind == Lexeme::Local || first.kind == Lexeme::Comdat ||
                        first.kind == Lexeme::Metadata;
    if (isName)
        return nextCode(rest).is("=") ? normalSpelling(first) : std::string();
    if (first.is("target") || first.is("attributes") || first.is("module")) {
        const Token second = nextCode(rest);
        return second.is("(") ? std::string() : (first.text + " " + second.text).str();
    }
    return {};
}

Location endOf(const Token& token) {
    const auto breaks = static_cast<unsigned>(token.text.count('\n'));
    if (breaks == 0)
        return {token.line, token.column + static_cast<unsigned>(token.text.size())};
    return {token.line + breaks, static_cast<unsigned>(token.text.size() - token.text.rfind('\n'))};
}

} // namespace

Outline outline(llvm::StringRef text) {
    Outline result;
    Scanner scanner(text);
    Token lastCode;
    int depth = 0;
    const auto closeItem = [&] {
        if (!result.items.empty())
            result.items.back().range.end = endOf(lastCode);
    };
    while (const Token token = scanner.next()) {
        if (token.kind == Lexeme::Comment) {
            result.comments.push_back({token, lastCode && endOf(lastCode).line == token.line});
            continue;
        }
        if (std::string key = depth == 0 ? keyOfItem(token, scanner) : std::string(); !key.empty()) {
            closeItem();
            result.items.push_back({std::move(key), {locationOf(token), {}}});
        }
        depth = std::max(0, depth + token.nesting());
        lastCode = token;
    }
    closeItem();
    return result;
}

std::string itemKey(llvm::StringRef text) {
    Scanner scanner(text);
    const Token first = scanner.next();
    return keyOfItem(first, scanner);
}

} // namespace irloom
