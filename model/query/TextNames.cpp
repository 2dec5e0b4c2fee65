#include "model/query/TextNames.h"

#include "model/text/Scanner.h"

#include <llvm/ADT/StringExtras.h>

namespace irloom {

namespace {

bool isNumbered(const Token& token) {
    return token.text.size() > 1 && llvm::isDigit(token.text[1]);
}

std::string nameFrom(const Token& token, const Token& next) {
    switch (token.kind) {
    case Lexeme::Local:
    case Lexeme::Global:
    case Lexeme::Comdat:
        return token.text.str();
    case Lexeme::Label:
        return token.column == 1 ? "%" + token.text.drop_back().str() : "";
    case Lexeme::Metadata:
    case Lexeme::Hash:
        if (isNumbered(token) || next.is("="))
            return token.text.str();
        return next.kind == Lexeme::Metadata && isNumbered(next) ? next.text.str() : "";
    default:
        return {};
    }
}

} // namespace

std::string nameAt(llvm::StringRef line, std::size_t offset) {
    std::string name;
    Scanner scanner(line);
    for (Token token = scanner.next(); token && token.column - 1 <= offset;) {
        const Token next = scanner.next();
        if (std::string found = nameFrom(token, next); !found.empty() && offset <= token.column - 1 + token.text.size())
            name = std::move(found);
        token = next;
    }
    return name;
}

Mentions mentionsOf(llvm::StringRef name, llvm::StringRef text) {
    Mentions mentions;
    Scanner scanner(text);
    int depth = 0;
    for (Token token = scanner.next(); token;) {
        const Token next = scanner.next();
        depth += token.nesting();
        if (token.is(name) && depth == 0 && next.is("="))
            mentions.definition = token.line;
        else if (token.is(name) && (mentions.uses.empty() || mentions.uses.back() != token.line))
            mentions.uses.push_back(token.line);
        token = next;
    }
    return mentions;
}

} // namespace irloom
