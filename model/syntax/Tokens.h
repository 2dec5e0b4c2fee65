#pragma once

#include "model/diagnostics/Diagnostic.h"
#include "model/text/Scanner.h"

#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/StringSet.h>

namespace irloom::syntax {

/// The position of a token. One that is out of range stands for the end of the text.
using Index = std::size_t;

/// The tokens from `begin` up to, and without, `end`.
struct Run {
    Index begin = 0;
    Index end = 0;

    bool contains(Index at) const { return begin <= at && at < end; }
    auto indices() const { return llvm::seq(begin, std::max(begin, end)); }
};

/// The tokens of a text that need not parse, without its comments. The text must outlive them.
class Tokens {
public:
    explicit Tokens(llvm::StringRef text);

    llvm::StringRef text() const { return m_text; }
    Run all() const { return {0, m_tokens.size()}; }
    const Token& operator[](Index at) const { return at < m_tokens.size() ? m_tokens[at] : m_end; }
    /// The first token that ends after the byte at `offset` begins.
    Index indexAt(std::size_t offset) const;
    std::size_t offsetOf(Index at) const { return (*this)[at].text.data() - m_text.data(); }
    Location locationOf(Index at) const { return {(*this)[at].line, (*this)[at].column}; }
    bool startsLine(Index at) const { return (*this)[at - 1].line != (*this)[at].line || at == 0; }
    llvm::StringRef spelling(Run run) const;

    /// The token after this one, or after its partner if it opens a bracket that is closed.
    Index after(Index at) const { return at < m_partners.size() ? m_partners[at] + 1 : at + 1; }
    /// The bracket that this token closes, or the token itself.
    Index openerOf(Index at) const;
    /// The end of the type that begins at `at`, which is `at` if none does.
    Index afterType(Index at) const;
    /// The parts of `run` between commas that are outside brackets.
    std::vector<Run> split(Run run) const;
    Run inside(Index bracket) const { return {bracket + 1, std::max(bracket + 1, after(bracket) - 1)}; }

    TextChange replace(Run run, std::string replacement) const;
    TextChange replace(Index at, std::string replacement) const {
        return replace({at, at + 1}, std::move(replacement));
    }
    /// Removes the run with the blanks after it, and its line if nothing else is on that.
    TextChange remove(Run run) const;
    /// Adds an indented line before the token, or after the line of the token.
    TextChange lineBefore(Index at, llvm::StringRef line) const;
    TextChange lineAfter(Index at, llvm::StringRef line) const;
    /// The line end that the text uses.
    llvm::StringRef newline() const;

    /// `%stem` or `%stem.N`, whichever first names nothing in the text and was not given out before.
    std::string freshName(llvm::StringRef stem) const;

private:
    void matchBrackets();

    llvm::StringRef m_text;
    std::vector<Token> m_tokens;
    std::vector<Index> m_partners;
    Token m_end;
    mutable llvm::StringSet<> m_takenNames;
    mutable llvm::StringMap<unsigned> m_nextSuffixes;
};

/// How an operand refers to a local or a label: `%loop` for both `%loop` and `loop:`.
std::string referenceTo(const Token& token);

} // namespace irloom::syntax
