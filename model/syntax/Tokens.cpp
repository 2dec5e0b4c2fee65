#include "model/syntax/Tokens.h"

#include "model/core/Names.h"

#include <numeric>

namespace irloom::syntax {

Tokens::Tokens(llvm::StringRef text) : m_text(text) {
    Scanner scanner(text);
    while ((m_end = scanner.next()))
        if (m_end.kind != Lexeme::Comment)
            m_tokens.push_back(m_end);
    matchBrackets();
}

void Tokens::matchBrackets() {
    m_partners.resize(m_tokens.size());
    std::iota(m_partners.begin(), m_partners.end(), 0);
    std::vector<Index> open;
    for (const Index at : all().indices()) {
        if (m_tokens[at].is("define")) {
            open.clear();
        } else if (m_tokens[at].nesting() > 0) {
            open.push_back(at);
        } else if (m_tokens[at].nesting() < 0 && !open.empty()) {
            m_partners[open.back()] = at;
            open.pop_back();
        }
    }
}

Index Tokens::indexAt(std::size_t offset) const {
    const auto isBefore = [&](const Token& token) { return token.text.end() <= m_text.data() + offset; };
    return std::ranges::partition_point(m_tokens, isBefore) - m_tokens.begin();
}

llvm::StringRef Tokens::spelling(Run run) const {
    const std::size_t begin = offsetOf(run.begin);
    return m_text.slice(begin, run.end > run.begin ? offsetOf(run.end - 1) + (*this)[run.end - 1].text.size() : begin);
}

Index Tokens::openerOf(Index at) const {
    for (Index open = (*this)[at].nesting() < 0 ? at : 0; open-- > 0;)
        if (m_partners[open] == at)
            return open;
    return at;
}

Index Tokens::afterType(Index at) const {
    const Tokens& tokens = *this;
    const bool isAggregate = tokens[at].nesting() > 0 && !tokens[at].is("(");
    if (!isAggregate && !tokens[at].isTypeWord() && tokens[at].kind != Lexeme::Local)
        return at;
    for (at = after(at); tokens[at].is("*") || tokens[at].is("(") || tokens[at].is("addrspace");)
        at = after(at);
    return at;
}

std::vector<Run> Tokens::split(Run run) const {
    std::vector<Run> parts;
    Index begin = run.begin;
    for (Index at = begin; at < run.end; at = after(at))
        if ((*this)[at].is(","))
            parts.push_back({std::exchange(begin, at + 1), at});
    if (begin < run.end)
        parts.push_back({begin, run.end});
    return parts;
}

TextChange Tokens::replace(Run run, std::string replacement) const {
    return {offsetOf(run.begin), spelling(run).size(), std::move(replacement)};
}

TextChange Tokens::remove(Run run) const {
    std::size_t begin = offsetOf(run.begin);
    llvm::StringRef rest = m_text.substr(begin + spelling(run).size()).ltrim(" \t");
    const llvm::StringRef before = m_text.take_front(begin).rtrim(" \t");
    if (before.ends_with("\n") && (rest.consume_front("\n") || rest.consume_front("\r\n")))
        begin = before.size();
    return {begin, m_text.size() - rest.size() - begin, ""};
}

TextChange Tokens::lineBefore(Index at, llvm::StringRef line) const {
    return {offsetOf(at), 0, (line + newline() + "  ").str()};
}

TextChange Tokens::lineAfter(Index at, llvm::StringRef line) const {
    const std::size_t end = offsetOf(at) + (*this)[at].text.size();
    if (!startsLine(at + 1))
        return {end, 0, (newline() + "  " + line + newline()).str()};
    return {std::min(m_text.find_first_of("\r\n", end), m_text.size()), 0, (newline() + "  " + line).str()};
}

llvm::StringRef Tokens::newline() const {
    return m_text.split('\n').first.ends_with("\r") ? "\r\n" : "\n";
}

std::string Tokens::freshName(llvm::StringRef stem) const {
    if (m_takenNames.empty())
        for (const Token& token : m_tokens)
            if (token.kind == Lexeme::Local || token.kind == Lexeme::Label)
                m_takenNames.insert(referenceTo(token));
    const std::string base = (stem.empty() || llvm::isDigit(stem.front()) ? "v" : "") + stem.str();
    std::string name = spell('%', base);
    while (!m_takenNames.insert(name).second)
        name = spell('%', base + "." + std::to_string(++m_nextSuffixes[base]));
    return name;
}

std::string referenceTo(const Token& token) {
    return token.kind == Lexeme::Label ? "%" + token.text.drop_back().str() : token.text.str();
}

} // namespace irloom::syntax
