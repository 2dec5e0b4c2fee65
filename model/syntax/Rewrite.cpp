#include "model/syntax/Rewrite.h"

#include <llvm/ADT/STLExtras.h>

#include <map>

namespace irloom::syntax {

Lines::Lines(llvm::StringRef text) : m_size(text.size()) {
    for (std::size_t at = text.find('\n'); at != llvm::StringRef::npos; at = text.find('\n', at + 1))
        m_starts.push_back(at + 1);
}

Location Lines::locationOf(std::size_t offset) const {
    const auto next = std::ranges::upper_bound(m_starts, offset);
    return {static_cast<unsigned>(next - m_starts.begin()), static_cast<unsigned>(offset - next[-1] + 1)};
}

std::size_t Lines::offsetOf(Location location) const {
    const std::size_t line = std::clamp<std::size_t>(location.line, 1, m_starts.size());
    return std::min(m_starts[line - 1] + std::max(location.column, 1U) - 1, m_size);
}

void Rewrite::apply(std::vector<TextChange> changes) {
    std::multimap<std::size_t, TextChange> ordered;
    for (TextChange& change : changes)
        ordered.emplace(change.offset, std::move(change));
    std::vector<Patch>& round = m_rounds.emplace_back();
    std::string text;
    std::size_t done = 0;
    for (const auto& [offset, change] : ordered) {
        if (offset < done || offset + change.length > m_text.size())
            continue;
        text.append(m_text, done, offset - done);
        done = offset + change.length;
        round.push_back({offset, done, text.size(), text.size() + change.replacement.size()});
        text += change.replacement;
    }
    m_text = text.append(m_text, done);
    m_lines = Lines(m_text);
}

Location Rewrite::toOriginal(Location location) const {
    std::size_t offset = m_lines.offsetOf(location);
    for (const std::vector<Patch>& round : llvm::reverse(m_rounds))
        if (const auto next = std::ranges::upper_bound(round, offset, {}, &Patch::newBegin); next != round.begin())
            offset = offset < next[-1].newEnd ? next[-1].oldBegin : offset - next[-1].newEnd + next[-1].oldEnd;
    return location ? m_originalLines.locationOf(offset) : location;
}

Location Rewrite::toCurrent(Location location) const {
    std::size_t offset = m_originalLines.offsetOf(location);
    for (const std::vector<Patch>& round : m_rounds)
        if (const auto next = std::ranges::upper_bound(round, offset, {}, &Patch::oldBegin); next != round.begin())
            offset = offset < next[-1].oldEnd ? next[-1].newBegin : offset - next[-1].oldEnd + next[-1].newEnd;
    return location ? m_lines.locationOf(offset) : location;
}

std::optional<TextChange> Rewrite::toOriginal(TextChange change) const {
    for (const std::vector<Patch>& round : llvm::reverse(m_rounds)) {
        const auto next = std::ranges::upper_bound(round, change.offset, {}, &Patch::newEnd);
        if (next != round.end() && next->newBegin < change.offset + change.length)
            return std::nullopt;
        if (next != round.begin())
            change.offset = change.offset - next[-1].newEnd + next[-1].oldEnd;
    }
    return change;
}

void Rewrite::moveToOriginal(Diagnostic& problem) const {
    problem.location = toOriginal(problem.location);
    for (Related& related : problem.related)
        related.location = toOriginal(related.location);
    for (Repair& repair : problem.repairs) {
        std::vector<TextChange> moved;
        for (const TextChange& change : repair.changes)
            if (std::optional<TextChange> original = toOriginal(change))
                moved.push_back(std::move(*original));
        repair.changes = moved.size() == repair.changes.size() ? moved : std::vector<TextChange>();
    }
}

} // namespace irloom::syntax
