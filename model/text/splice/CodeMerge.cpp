#include "model/text/splice/CodeMerge.h"

#include "model/core/LineDiff.h"
#include "model/text/Scanner.h"

#include <llvm/ADT/Hashing.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace irloom {
namespace {

using Tokens = std::vector<Token>;
constexpr std::size_t none = -1;

/// Tokens that one list has in the place of those of another. Both are ranges of indices.
struct Hunk {
    std::size_t from = 0;
    std::size_t to = 0;
    std::size_t otherFrom = 0;
    std::size_t otherTo = 0;

    bool isOneForOne() const { return to - from == otherTo - otherFrom; }
};

Tokens codeTokens(llvm::StringRef text) {
    Tokens tokens = scan(text);
    std::erase_if(tokens, [](const Token& token) { return token.kind == Lexeme::Comment; });
    return tokens;
}

std::vector<Hunk> hunksBetween(const Tokens& first, const Tokens& second) {
    const auto hashesOf = [](const Tokens& tokens) {
        std::vector<std::size_t> hashes;
        for (const Token& token : tokens)
            hashes.push_back(llvm::hash_value(token.text));
        return hashes;
    };
    std::vector<Hunk> hunks;
    Hunk open;
    const auto close = [&] {
        if (open.from != open.to || open.otherFrom != open.otherTo)
            hunks.push_back(open);
        open = {open.to + 1, open.to + 1, open.otherTo + 1, open.otherTo + 1};
    };
    for (const DiffStep step : diffLines(hashesOf(first), hashesOf(second))) {
        if (step == DiffStep::Keep)
            close();
        else
            ++(step == DiffStep::Add ? open.otherTo : open.to);
    }
    close();
    return hunks;
}

std::vector<int> depthsOf(const Tokens& tokens) {
    std::vector<int> depths;
    int depth = 0;
    for (const Token& token : tokens)
        depths.push_back(std::exchange(depth, depth + token.nesting()));
    return depths;
}

/// What stands between a token and the one before it. There is none after the last.
llvm::StringRef gapBefore(const Tokens& tokens, std::size_t index) {
    const char* start = tokens[index - 1].text.end();
    return {start, index < tokens.size() ? static_cast<std::size_t>(tokens[index].text.begin() - start) : 0};
}

bool isValue(const Token& token) {
    return llvm::is_contained(
               {Lexeme::Local, Lexeme::Global, Lexeme::Number, Lexeme::Label, Lexeme::Hash, Lexeme::Metadata},
               token.kind) ||
           token.text.starts_with("u0x") || token.text.starts_with("s0x") || token.is("true") || token.is("false");
}

class Merger {
public:
    explicit Merger(const Versions& versions)
        : m_versions(versions), m_written(codeTokens(versions.written)), m_before(codeTokens(versions.before)),
          m_after(codeTokens(versions.after)) {}

    std::optional<std::string> merge() {
        const std::vector<Hunk> habits = hunksBetween(m_before, m_written);
        if (m_written.empty() || (!habits.empty() && !m_versions.keepsShape))
            return std::nullopt;
        pairTokens(habits);
        m_from = m_versions.written.begin();
        for (const Hunk& change : hunksBetween(m_before, m_after)) {
            if (!(change.isOneForOne() ? replaceEach(change) : replaceRun(change)))
                return std::nullopt;
        }
        return m_result.append(m_from, m_versions.written.end());
    }

private:
    /// A value that the author only spells another way, as `u0x10` for `16`, is paired too.
    void pairTokens(const std::vector<Hunk>& habits) {
        m_pairs.assign(m_before.size(), none);
        std::size_t printed = 0;
        std::size_t written = 0;
        const auto pairUpTo = [&](std::size_t end) {
            while (printed < end)
                m_pairs[printed++] = written++;
        };
        for (const Hunk& habit : habits) {
            pairUpTo(habit.from);
            if (habit.to - habit.from == 1 && habit.isOneForOne() && isValue(m_before[printed]) &&
                isValue(m_written[written]) && m_before[printed].kind != Lexeme::Global)
                m_pairs[printed] = written;
            printed = habit.to;
            written = habit.otherTo;
        }
        pairUpTo(m_before.size());
        m_writtenDepths = depthsOf(m_written);
        m_printedDepths = depthsOf(m_before);
    }

    bool replaceEach(const Hunk& change) {
        for (std::size_t index = change.from; index < change.to; ++index) {
            const Token& replacement = m_after[change.otherFrom + (index - change.from)];
            const std::size_t written = m_pairs[index];
            // A global may stand in a cast that the parser has folded away, where only a global can.
            const bool staysGlobal = replacement.kind == Lexeme::Global && m_before[index].kind == Lexeme::Global;
            if (written == none || (m_writtenDepths[written] != m_printedDepths[index] && !staysGlobal))
                return false;
            put(m_written[written].text.begin(), m_written[written].text.end(), replacement.text);
        }
        return true;
    }

    /// The run and the tokens on both sides of it must stand in the author's code as they are printed.
    bool replaceRun(const Hunk& change) {
        const std::size_t first = change.from == 0 ? 0 : m_pairs[change.from - 1] + 1;
        if (change.from > 0 && m_pairs[change.from - 1] == none)
            return false;
        for (std::size_t index = change.from; index <= change.to; ++index) {
            if ((index < m_pairs.size() ? m_pairs[index] : m_written.size()) != first + (index - change.from))
                return false;
        }
        if (first > 0 && m_writtenDepths[first - 1] != m_printedDepths[change.from - 1])
            return false;
        const std::size_t end = first + (change.to - change.from);
        if (first == 0) {
            const auto startOf = [](const Tokens& tokens, std::size_t index) {
                return index < tokens.size() ? tokens[index].text.begin() : tokens.back().text.end();
            };
            put(m_from, startOf(m_written, end),
                {m_versions.after.begin(),
                 static_cast<std::size_t>(startOf(m_after, change.otherTo) - m_versions.after.begin())});
            return true;
        }
        const char* start = m_after[change.otherFrom - 1].text.end();
        const llvm::StringRef added(start, m_after[change.otherTo - 1].text.end() - start);
        const char* from = m_written[first - 1].text.end();
        // A comment stays on the line that it ends.
        const llvm::StringRef restOfLine =
            llvm::StringRef(from, m_versions.written.end() - from).take_until([](char byte) {
                return byte == '\r' || byte == '\n';
            });
        if (restOfLine.ltrim().starts_with(";") && (added.empty() || added.ltrim('\r').starts_with("\n")))
            from = restOfLine.end();
        const char* to = std::max(from, m_written[end - 1].text.end());
        if (from == restOfLine.end() && to != m_versions.written.end() &&
            !llvm::StringRef(to, m_versions.written.end() - to).split('\n').first.trim().empty() &&
            restOfLine.contains(';'))
            return false;
        // The first of a list has no space before it, and the others have.
        const llvm::StringRef gap = gapBefore(m_after, change.otherTo);
        const llvm::StringRef ownGap = gapBefore(m_written, end);
        if (gap != gapBefore(m_before, change.to) && gap.trim(' ').empty() && ownGap.trim(' ').empty() &&
            to == ownGap.begin())
            put(from, ownGap.end(), (added + gap).str());
        else
            put(from, to, added);
        return true;
    }

    void put(const char* from, const char* to, llvm::StringRef text) {
        const auto joins = [](char last, char next) {
            return !llvm::isSpace(last) && !llvm::StringRef("([{<,=!").contains(last) &&
                   (llvm::isAlnum(next) || next == '-' || next == '.' || next == '_');
        };
        m_result.append(m_from, from);
        if (!m_result.empty() && !text.empty() && joins(m_result.back(), text.front()))
            m_result += ' ';
        m_result += text;
        m_from = to;
        if (!m_result.empty() && to != m_versions.written.end() && joins(m_result.back(), *to))
            m_result += ' ';
    }

    const Versions& m_versions;
    Tokens m_written;
    Tokens m_before;
    Tokens m_after;
    /// For each token of `m_before`, its index in `m_written`.
    std::vector<std::size_t> m_pairs;
    std::vector<int> m_writtenDepths;
    std::vector<int> m_printedDepths;
    const char* m_from = nullptr;
    std::string m_result;
};

} // namespace

std::optional<std::string> mergeCode(const Versions& versions) {
    return versions.before == versions.after ? versions.written.str() : Merger(versions).merge();
}

} // namespace irloom
