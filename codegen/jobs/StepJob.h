#pragma once

#include "codegen/jobs/ListingFields.h"
#include "codegen/jobs/MemoryPicture.h"
#include "codegen/jobs/RunJob.h"
#include "model/core/Positions.h"

namespace irloom {

enum class Radix : std::uint8_t { Signed, Unsigned, Hex };

/// The window has only the module of unit 0. What is elsewhere has a position whose location stands for its home, a
/// linked unit or irloom's library, and whose rank is the id that it has in `StepView::graph`.
inline Location homeOf(const ProgramLines& lines, std::size_t unit) {
    return lines.join({.unit = unit});
}
inline constexpr Location libraryHome{.column = 1};

struct StepCommand {
    enum class Move : std::uint8_t { Stay, Into, Over, Out, ToBreakpoint, ToMoment };
    Move move = Move::Stay;
    bool isBackwards = false;
    std::uint64_t moment = 0;
    std::vector<TextPosition> breakpoints;
    /// Which call to show, counted from the innermost.
    unsigned frame = 0;
    Radix radix = Radix::Signed;
    /// If not, no move ends in library code, and its calls are not listed.
    bool entersLibrary = false;
    /// Into and Over go on to another line of the source, where there is debug info.
    bool movesByLine = false;
    friend auto fieldsOf(StepCommand& self) {
        return std::tie(self.move, self.isBackwards, self.moment, self.breakpoints, self.frame, self.radix,
                        self.entersLibrary, self.movesByLine);
    }
};

struct ShownValue {
    TextPosition position;
    std::string text;
    bool isTainted = false;
    /// The moment at which its poison or its undefined bits arose.
    std::optional<std::uint64_t> origin;
    friend auto fieldsOf(ShownValue& self) { return std::tie(self.position, self.text, self.isTainted, self.origin); }
};

struct ShownFrame {
    std::string call;
    TextPosition instruction;
    friend auto fieldsOf(ShownFrame& self) { return std::tie(self.call, self.instruction); }
};

/// A variable of the source, or a part of the last one before it that is less deep.
struct ShownVariable {
    unsigned depth = 0;
    std::string name;
    std::string type;
    std::string text;

    friend auto fieldsOf(ShownVariable& self) { return std::tie(self.depth, self.name, self.type, self.text); }
};

/// Of a block, or of one of its edges.
struct RunCount {
    TextPosition block;
    std::optional<unsigned> successor;
    std::uint64_t count = 0;
    friend auto fieldsOf(RunCount& self) { return std::tie(self.block, self.successor, self.count); }
};

struct LoopTable {
    std::vector<std::string> columns;
    /// Each starts with the number of its iteration.
    std::vector<std::vector<std::string>> rows;
    friend auto fieldsOf(LoopTable& self) { return std::tie(self.columns, self.rows); }
};

/// One moment of a run: before the instruction of `frames.front()`.
struct StepView {
    /// A successor of a block, or an entry of a phi.
    struct Slot {
        TextPosition owner;
        unsigned index = 0;
    };

    std::uint64_t now = 0;
    std::uint64_t end = 0;
    RunResult ending;
    /// When the poison arose that ended the run.
    std::optional<std::uint64_t> endingOrigin;
    std::vector<ShownFrame> frames;
    std::string output;
    MemoryPicture memory;

    // Of the call that was asked for.
    std::vector<ShownValue> values;
    /// None if its function has no debug info.
    std::optional<std::vector<ShownVariable>> variables;
    std::optional<Slot> lastEdge;
    std::vector<Slot> chosenEntries;
    std::vector<RunCount> counts;
    LoopTable loop;
    /// Of its function, if that is not in unit 0 and is not the one whose graph was sent last.
    std::optional<FunctionListing> graph;

    friend auto fieldsOf(StepView& self) {
        return std::tie(self.now, self.end, self.ending, self.endingOrigin, self.frames, self.output, self.memory,
                        self.values, self.variables, self.lastEdge, self.chosenEntries, self.counts, self.loop,
                        self.graph);
    }
};

/// Records a run in the stepper, and then answers each `StepCommand` sent to it with a view, until it is cancelled.
/// It replies only to refuse.
struct StepJob {
    static constexpr std::string_view kind = "step";
    using Event = StepView;
    using Reply = RunResult;

    RunJob run;
    friend auto fieldsOf(StepJob& self) { return std::tie(self.run); }
};

} // namespace irloom
