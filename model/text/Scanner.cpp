#include "model/text/Scanner.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <array>

namespace irloom {

namespace {

bool isNameByte(char byte) {
    return llvm::isAlnum(byte) || byte == '_' || byte == '.' || byte == '-' || byte == '$';
}

} // namespace

int Token::nesting() const {
    if (kind != Lexeme::Punctuation)
        return 0;
    if (llvm::StringRef("([{<").contains(text.front()))
        return 1;
    return llvm::StringRef(")]}>").contains(text.front()) ? -1 : 0;
}

bool Token::isTypeWord() const {
    static constexpr std::array<llvm::StringRef, 13> names{"void",     "ptr",       "float",  "double", "half",
                                                           "bfloat",   "fp128",     "label",  "token",  "metadata",
                                                           "x86_fp80", "ppc_fp128", "x86_amx"};
    if (kind != Lexeme::Word)
        return false;
    const bool isInteger = text.size() > 1 && text[0] == 'i' && llvm::all_of(text.drop_front(), llvm::isDigit);
    return isInteger || llvm::is_contained(names, text);
}

Token Scanner::next() {
    skipSpace();
    const std::size_t start = m_at;
    Token token{.line = m_line, .column = static_cast<unsigned>(start - m_lineStart + 1)};
    token.kind = m_at < m_text.size() ? scanToken() : Lexeme::End;
    token.text = m_text.slice(start, m_at);
    return token;
}

void Scanner::advanceTo(std::size_t end) {
    for (end = std::min(end, m_text.size()); m_at < end; ++m_at) {
        if (m_text[m_at] == '\n') {
            ++m_line;
            m_lineStart = m_at + 1;
        }
    }
}

void Scanner::skipName() {
    while (isNameByte(peek()))
        ++m_at;
}

void Scanner::skipString() {
    advanceTo(std::min(m_text.find('"', m_at + 1), m_text.size()) + 1);
}

void Scanner::skipSpace() {
    while (llvm::isSpace(peek()))
        advanceTo(m_at + 1);
}

Lexeme Scanner::scanToken() {
    switch (peek()) {
    case ';':
        m_at = std::min(m_text.find_first_of("\r\n", m_at), m_text.size());
        return Lexeme::Comment;
    case '%':
        return scanSigil(Lexeme::Local);
    case '@':
        return scanSigil(Lexeme::Global);
    case '$':
        return orLabel(scanSigil(Lexeme::Comdat));
    case '#':
        return scanSigil(Lexeme::Hash);
    case '!':
        for (++m_at; isNameByte(peek()) || peek() == '\\';)
            ++m_at;
        return Lexeme::Metadata;
    case '"':
        skipString();
        return orLabel(Lexeme::String);
    default:
        break;
    }
    if (peek() == '/' && peek(1) == '*') {
        advanceTo(std::min(m_text.find("*/", m_at + 2), m_text.size()) + 2);
        return Lexeme::Comment;
    }
    if (isNameByte(peek()) || (peek() == '+' && llvm::isDigit(peek(1))))
        return scanWordOrNumber();
    ++m_at;
    return Lexeme::Punctuation;
}

Lexeme Scanner::scanSigil(Lexeme kind) {
    ++m_at;
    if (peek() == '"')
        skipString();
    else
        skipName();
    return kind;
}

Lexeme Scanner::scanWordOrNumber() {
    if (peek() == 'c' && peek(1) == '"') {
        ++m_at;
        skipString();
        return Lexeme::String;
    }
    const std::size_t start = m_at++;
    const char first = m_text[start];
    const bool isNumber = llvm::isDigit(first) || ((first == '-' || first == '+') && llvm::isDigit(peek()));
    skipName();
    if (isNumber && peek() == '+' && llvm::StringRef("eEpP").contains(m_text[m_at - 1])) {
        ++m_at;
        skipName();
    }
    if (m_text.slice(start, m_at) == "...")
        return Lexeme::Punctuation;
    return orLabel(isNumber ? Lexeme::Number : Lexeme::Word);
}

Lexeme Scanner::orLabel(Lexeme kind) {
    if (peek() != ':')
        return kind;
    ++m_at;
    return Lexeme::Label;
}

std::vector<Token> scan(llvm::StringRef text) {
    std::vector<Token> tokens;
    Scanner scanner(text);
    while (const Token token = scanner.next())
        tokens.push_back(token);
    return tokens;
}

} // namespace irloom
