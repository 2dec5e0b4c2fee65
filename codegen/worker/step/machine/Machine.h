#pragma once

#include "codegen/worker/step/machine/Console.h"
#include "codegen/worker/step/machine/Program.h"
#include "codegen/worker/step/machine/Stop.h"

namespace irloom::step {

struct Frame {
    const Code* code = nullptr;
    /// In the caller. Null for a call that the run itself made.
    const Op* call = nullptr;
    /// Into `State::cells` and `State::stackObjects`.
    std::size_t firstCell = 0;
    std::size_t firstObject = 0;
    /// Tells this call from all others.
    Moment enteredAt = 0;
    const Edge* lastEdge = nullptr;
    Address variadicArguments = 0;
};

/// A call that the run itself makes: of a constructor, of the function to run, or of an exit handler.
struct Task {
    const llvm::Function* function = nullptr;
    std::vector<Cell> arguments;
    bool isMain = false;
};

/// What the C library remembers.
struct LibraryState {
    std::size_t inputPosition = 0;
    std::size_t outputPosition = 0;
    std::string unread;
    bool sawEndOfInput = false;
    std::deque<std::uint32_t> random;
    std::map<std::string, Address> tables;
};

/// All that changes during a run. A copy is a checkpoint.
struct State {
    Moment now = 0;
    /// Null once the run is complete. After a stop, the instruction that could not complete.
    const Op* next = nullptr;
    std::vector<Frame> frames;
    std::vector<Cell> cells;
    std::vector<Address> stackObjects;
    Memory memory;
    std::vector<std::uint64_t> counts;
    /// The last one runs first.
    std::vector<Task> agenda;
    bool isInMain = false;
    LibraryState library;
    std::optional<std::vector<Cell>> result;
    std::optional<int> exitStatus;
    std::optional<Stop> stop;

    bool hasEnded() const { return !next || stop; }
    std::size_t footprint() const;
};

/// Runs decoded code by LLVM's rules. The same state and input always give the same run.
class Machine {
public:
    static constexpr std::size_t deepestCalls = 100'000;

    /// Ready for the first instruction of the constructors, or else of `function`.
    Machine(const Program& program, const llvm::Function& function, std::vector<Cell> arguments);

    /// Stops early if the run ends.
    void runUntil(Moment moment);
    void restore(const State& checkpoint);

    const Program& program() const { return m_program; }
    const llvm::DataLayout& layout() const { return m_program.layout(); }
    State& state() { return m_state; }
    const State& state() const { return m_state; }
    Memory& memory() { return m_state.memory; }
    Console& console() { return m_console; }
    Moment now() const { return m_state.now; }

    const Op* take(const Edge& edge, Cell* cells);
    /// Room for a call's frame, with its constants. It moves the cells of the frames below.
    Cell* prepareFrame(const Code& code);
    /// Of the top frame.
    Cell* cells() { return m_cells; }
    const Op* enter(const Code& code, const Op* call);
    /// Puts the frame that was just prepared in the place of the top one, for a `musttail` call.
    const Op* replaceFrame(const Code& code);
    /// Pops the top frame and ends its stack objects.
    void leave();
    Address allocateOnStack(std::uint64_t size, std::uint64_t alignment, const llvm::Value* source);
    void releaseStackFrom(std::size_t firstObject);
    /// The first instruction of the next task, or null.
    const Op* startNextTask();

private:
    std::size_t cellsInUse() const {
        return m_state.frames.empty() ? 0 : m_state.frames.back().firstCell + m_state.frames.back().code->frameSize;
    }
    void findCells() {
        m_cells = m_state.frames.empty() ? nullptr : m_state.cells.data() + m_state.frames.back().firstCell;
    }
    void schedule(llvm::StringRef list, bool lowestFirst);
    void moveTogether(const Edge& edge, Cell* cells);

    const Program& m_program;
    State m_state;
    Cell* m_cells = nullptr;
    Console m_console;
};

inline const Op* Machine::take(const Edge& edge, Cell* cells) {
    ++m_state.counts[edge.counter];
    m_state.frames.back().lastEdge = &edge;
    if (edge.movesOverlap) {
        moveTogether(edge, cells);
    } else {
        for (const auto& [from, to] : edge.moves)
            cells[to] = cells[from];
    }
    return edge.target;
}

} // namespace irloom::step
