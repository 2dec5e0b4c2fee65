#pragma once

#include "model/diagnostics/Diagnostic.h"

#include <llvm/ADT/StringRef.h>

namespace irloom::syntax {

/// Converts between the offsets and the locations of one text.
class Lines {
public:
    explicit Lines(llvm::StringRef text);
    Location locationOf(std::size_t offset) const;
    std::size_t offsetOf(Location location) const;

private:
    std::vector<std::size_t> m_starts{0};
    std::size_t m_size;
};

/// A text that is changed in rounds, and knows where each of its bytes came from.
class Rewrite {
public:
    explicit Rewrite(std::string text) : m_text(std::move(text)), m_originalLines(m_text), m_lines(m_originalLines) {}

    const std::string& text() const { return m_text; }
    /// The changes are to `text()`. One that overlaps an earlier one is left out.
    void apply(std::vector<TextChange> changes);

    /// New text counts as standing where it was put in.
    Location toOriginal(Location location) const;
    Location toCurrent(Location location) const;
    /// Nothing if the change touches new text.
    std::optional<TextChange> toOriginal(TextChange change) const;
    /// Moves the problem's places and repairs to the original text. A repair that touches new text loses its changes.
    void moveToOriginal(Diagnostic& problem) const;
    bool isNew(Location location) const { return !toOriginal(TextChange{m_lines.offsetOf(location), 1}); }

private:
    /// A run of bytes before a round, and what it became.
    struct Patch {
        std::size_t oldBegin, oldEnd, newBegin, newEnd;
    };

    std::string m_text;
    Lines m_originalLines;
    Lines m_lines;
    std::vector<std::vector<Patch>> m_rounds;
};

} // namespace irloom::syntax
