#pragma once

#include "codegen/jobs/PassTimeline.h"

#include <unordered_map>

namespace irloom {

enum class Mark : std::uint8_t { Same, Added, Removed, Changed, Moved };

/// A function at two moments of a pipeline, as listings to draw. Attachments and attribute groups are left out, and
/// a line in which only the numbers of unnamed values differ is the same.
class FunctionDiff {
public:
    /// A row of text on each side. One side is empty beside what was added or removed.
    struct Pair {
        Row before;
        Row after;
        Mark mark = Mark::Same;
    };

    FunctionDiff() = default;
    FunctionDiff(const FrozenFunction& before, const FrozenFunction& after);

    const FunctionListing& before() const { return m_before; }
    const FunctionListing& after() const { return m_after; }
    /// `after`, with the removed lines where they stood, and the removed blocks without their edges.
    FunctionListing merged() const;
    std::vector<Pair> sideBySide() const;

    /// Of a block or a line on either side.
    Mark markOf(ValueId id) const;
    /// Whether the line is on either side.
    bool has(InstructionId line) const { return m_lineMarks.contains(line); }
    std::size_t linesMarked(Mark mark) const;
    /// The function's own attributes, on either side.
    const Pair& attributes() const { return m_attributes; }

private:
    void matchRebuiltLines();
    void markBlocks();
    void markLines();
    void insertRemovedLines(const BlockListing& former, BlockListing& present) const;
    BlockListing remainsOf(const BlockListing& removed) const;

    FunctionListing m_before;
    FunctionListing m_after;
    Pair m_attributes;
    std::unordered_map<ValueId, Mark> m_blockMarks;
    std::unordered_map<ValueId, Mark> m_lineMarks;
};

} // namespace irloom
