#pragma once

#include "codegen/worker/step/machine/Console.h"
#include "codegen/worker/step/machine/LibraryState.h"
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
    Pointer variadicArguments;
};

/// A call that the run itself makes: of a constructor, of the function to run, or of an exit handler.
struct Task {
    const llvm::Function* function = nullptr;
    std::vector<Cell> arguments;
    bool isMain = false;
    /// The destructor of a thread-local variable.
    bool endsThread = false;
};

/// An exception on its way to a catch clause.
struct Flight {
    Pointer exception;
    std::uint64_t clause = 0;
};

/// All that changes during a run, beside memory.
struct State {
    Moment now = 0;
    /// Null once the run is complete. After a stop, the instruction that could not complete.
    const Op* next = nullptr;
    std::vector<Frame> frames;
    std::vector<Cell> cells;
    std::vector<Slot> stackObjects;
    std::vector<std::uint64_t> counts;
    /// The last one runs first.
    std::vector<Task> agenda;
    bool isInMain = false;
    /// Whether the function that is run gives the status of a program.
    bool resultIsStatus = false;
    LibraryState library;
    std::vector<Flight> flights;
    /// What the next `landingpad` gives.
    std::array<Cell, 2> landing;
    std::vector<Note> notes;
    std::optional<std::vector<Cell>> result;
    std::optional<int> exitStatus;
    std::optional<Stop> stop;

    bool hasEnded() const { return !next || stop; }
};

struct Checkpoint {
    State state;
    Memory::Image memory;

    /// Without the pages of memory, which it shares.
    std::size_t footprint() const;
};

/// Runs decoded code by LLVM's rules. The same state and input always give the same run.
class Machine {
public:
    static constexpr std::size_t deepestCalls = 100'000;

    /// Ready for the first instruction of the constructors, or else of `function`.
    /// It takes the program's memory.
    Machine(Program& program, const llvm::Function& function, std::vector<Cell> arguments);

    /// Stops early if the run ends.
    void runUntil(Moment moment);
    /// It also stops after an instruction that took long.
    void runTowards(Moment moment);
    Checkpoint save() { return {m_state, m_memory.save()}; }
    void restore(const Checkpoint& checkpoint);

    const Program& program() const { return m_program; }
    const llvm::DataLayout& layout() const { return m_program.layout(); }
    State& state() { return m_state; }
    const State& state() const { return m_state; }
    Memory& memory() { return m_memory; }
    const Memory& memory() const { return m_memory; }
    Console& console() { return m_console; }
    Moment now() const { return m_state.now; }

    const Op* take(const Edge& edge, Cell* cells);
    /// Room for a call's frame, with its constants. It moves the cells of the frames below.
    Cell* prepareFrame(const Code& code);
    /// Of the top frame.
    Cell* cells() { return m_cells; }
    const Op* enter(const Code& code, const Op* call);
    /// Holds the top frame to what its function promises, and its call if there is one. Objects from `firstSerial` on
    /// are its own.
    void holdToPromises(const Detail* call, std::uint32_t firstSerial);
    /// Lets the top frame take the place of the one below, for a tail call.
    void dropCaller();
    /// Pops the top frame, and ends its promises and its stack objects.
    void leave() {
        endPromisesFrom(m_state.frames.size());
        releaseStackFrom(m_state.frames.back().firstObject);
        m_state.frames.pop_back();
        findCells();
    }
    /// Pops all frames. Their stack objects stay, since an exit handler may still use them.
    void abandonFrames();

    Pointer allocateOnStack(std::uint64_t size, std::uint64_t alignment, const llvm::Value* source) {
        const Pointer pointer = m_memory.allocate(size, alignment, Object::Kind::Stack, source);
        m_state.stackObjects.push_back(pointer.provenance.slot);
        return pointer;
    }
    void releaseStackFrom(std::size_t firstObject);

    /// The instruction of the top frame itself, or in library code the user's call that led there.
    const llvm::Instruction& usersInstruction(const Op& op) const;
    /// For the end of the run. The same is not said twice.
    void note(const Op& op, std::string text);

    /// The first instruction of the next task, or null.
    const Op* startNextTask();

private:
    std::size_t cellsInUse() const {
        return m_state.frames.empty() ? 0 : m_state.frames.back().firstCell + m_state.frames.back().code->frameSize;
    }
    void findCells() {
        m_cells = m_state.frames.empty() ? nullptr : m_state.cells.data() + m_state.frames.back().firstCell;
    }
    void endPromisesFrom(std::size_t depth) {
        if (m_memory.promises().depth() >= depth)
            m_memory.promises().endFrom(depth, [this](Slot slot) -> Object& { return m_memory.change(slot); });
    }
    void schedule(llvm::StringRef list, bool lowestFirst);
    void moveTogether(const Edge& edge, Cell* cells);

    const Program& m_program;
    State m_state;
    Cell* m_cells = nullptr;
    Moment m_until = 0;
    Memory m_memory;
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
