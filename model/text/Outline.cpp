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
    // With a local's name, all but a type is an instruction.
    if (isName)
        return nextCode(rest).is("=") && (first.kind != Lexeme::Local || nextCode(rest).is("type"))
                   ? normalSpelling(first)
                   : std::string();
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
            result.items.back().code = {
                result.items.back().code.begin(),
                static_cast<std::size_t>(lastCode.text.end() - result.items.back().code.begin())};
    };
    while (const Token token = scanner.next()) {
        if (token.kind == Lexeme::Comment) {
            result.comments.push_back({token, lastCode && endOf(lastCode).line == token.line});
            continue;
        }
        if (std::string key = depth == 0 ? keyOfItem(token, scanner) : std::string(); !key.empty()) {
            closeItem();
            result.items.push_back({std::move(key), token.text});
        }
        if (unsigned group = 0; token.kind == Lexeme::Hash && !token.text.drop_front().getAsInteger(10, group))
            result.firstFreeGroup = std::max(result.firstFreeGroup, group + 1);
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
