#include "model/text/SourceMap.h"

#include <utility>

namespace irloom {

std::optional<SourceRange> SourceMap::rangeOf(ValueId id) const {
    const auto found = m_ranges.find(id);
    return found == m_ranges.end() ? std::nullopt : std::optional(found->second);
}

Location SourceMap::locationOf(ValueId id) const {
    return rangeOf(id).value_or(SourceRange()).begin;
}

ValueId SourceMap::idAt(unsigned line) const {
    ValueId innermost;
    SourceRange best;
    for (const auto& [id, range] : m_ranges) {
        if (line < range.begin.line || range.end.line < line)
            continue;
        // An unlabelled block of one instruction has the range of that instruction, whose id is the later one.
        if (std::tie(range.begin, best.end, id) > std::tie(best.begin, range.end, innermost)) {
            innermost = id;
            best = range;
        }
    }
    return innermost;
}

} // namespace irloom
