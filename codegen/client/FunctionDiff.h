#pragma once

#include "codegen/jobs/PassTimeline.h"
#include "model/listing/Lister.h"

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
    /// Folding hides no change: a changed line keeps its attributes, and its mangled names if those are others.
    FunctionDiff(const FrozenFunction& before, const FrozenFunction& after, Detail detail = Detail::Full);

    const FunctionListing& before() const { return m_before; }
    const FunctionListing& after() const { return m_after; }
    /// `after`, with the removed lines where they stood, and the removed blocks without their edges. Machine IR is not
    /// mixed with the IR that it replaces.
    FunctionListing merged() const;
    std::vector<Pair> sideBySide() const;

    /// Of a block or a line on either side.
    Mark markOf(ValueId id) const;
    /// Whether the line is on either side.
    bool has(InstructionId line) const { return m_lineMarks.contains(line); }
    std::size_t linesMarked(Mark mark) const;
    /// Whether one side is IR and the other Machine IR.
    bool changesLanguage() const { return m_isMachine != m_wasMachine; }
    /// These are of a line on either side.
    IrOrigin originOf(InstructionId line) const { return noteOn(line).origin; }
    bool isSpillCode(InstructionId line) const { return noteOn(line).isSpillCode; }
    bool isMachineCode(InstructionId line) const { return noteOn(line).isMachineCode; }
    /// The function's own attributes, on either side.
    const Pair& attributes() const { return m_attributes; }

private:
    struct LineNote {
        IrOrigin origin = IrOrigin::None;
        bool isSpillCode = false;
        bool isMachineCode = false;
    };

    LineNote noteOn(InstructionId line) const;
    void takeNotes(const FrozenFunction& function, const FunctionListing& listing);
    void matchRebuiltLines();
    void markBlocks();
    void markLines();
    void fold(const FrozenFunction& before, const FrozenFunction& after);
    void insertRemovedLines(const BlockListing& former, BlockListing& present) const;
    BlockListing remainsOf(const BlockListing& removed) const;

    FunctionListing m_before;
    FunctionListing m_after;
    Pair m_attributes;
    bool m_wasMachine = false;
    bool m_isMachine = false;
    std::unordered_map<InstructionId, LineNote> m_notes;
    std::unordered_map<ValueId, Mark> m_blockMarks;
    std::unordered_map<ValueId, Mark> m_lineMarks;
};

} // namespace irloom
