#pragma once

#include <llvm/ADT/StringRef.h>

#include <cstdint>
#include <vector>

namespace irloom {

enum class Lexeme : std::uint8_t {
    End,
    Comment,
    Local,    ///< `%x`, `%3`, `%"a b"`
    Global,   ///< `@f`
    Comdat,   ///< `$f`
    Metadata, ///< `!dbg`, `!3`
    Hash,     ///< `#0`, `#dbg_value`
    Label,    ///< `entry:`, with its colon
    Word,     ///< A keyword or a type
    Number,
    String,      ///< With its quotes, and its `c` if it has one
    Punctuation, ///< One byte of anything else, or `...`
};

struct Token {
    Lexeme kind = Lexeme::End;
    /// Points into the scanned text.
    llvm::StringRef text;
    /// Both count from 1; the column counts bytes.
    unsigned line = 0;
    unsigned column = 0;

    bool is(llvm::StringRef spelling) const { return text == spelling; }
    /// 1 for an opening bracket of any kind, -1 for a closing one, otherwise 0.
    int nesting() const;
    /// Whether this is a built-in type such as `i32` or `ptr`.
    bool isTypeWord() const;
    explicit operator bool() const { return kind != Lexeme::End; }
};

/// Cuts any bytes into IR's tokens. Unlike LLVM's lexer it keeps comments, needs no context and never fails.
class Scanner {
public:
    explicit Scanner(llvm::StringRef text) : m_text(text) {}
    Token next();

private:
    char peek(std::size_t ahead = 0) const { return m_at + ahead < m_text.size() ? m_text[m_at + ahead] : '\0'; }
    void advanceTo(std::size_t end);
    void skipName();
    void skipString();
    void skipSpace();
    Lexeme scanToken();
    Lexeme scanSigil(Lexeme kind);
    Lexeme scanWordOrNumber();
    Lexeme orLabel(Lexeme kind);

    llvm::StringRef m_text;
    std::size_t m_at = 0;
    std::size_t m_lineStart = 0;
    unsigned m_line = 1;
};

/// All tokens of `text`, comments included.
std::vector<Token> scan(llvm::StringRef text);

} // namespace irloom
