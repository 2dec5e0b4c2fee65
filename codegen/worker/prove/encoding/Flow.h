#pragma once

#include "codegen/worker/prove/encoding/Step.h"

#include <llvm/ADT/SmallPtrSet.h>

namespace irloom::prove {

/// The blocks at which a run pauses. Without the edges into them, a function has no cycle.
using Cuts = llvm::SmallPtrSet<const llvm::BasicBlock*, 4>;

/// The targets of its back edges.
Cuts headersOf(const llvm::Function& function);
/// The same, but past the test of each loop that starts with one, where a rotated loop would have its header.
Cuts bodiesOf(const llvm::Function& function);

/// Executions that are about to run a block, whose phis have their values.
struct Arrival {
    const llvm::BasicBlock* block = nullptr;
    State state;
};

/// Runs one side of a pair on all inputs at once, from one set of cuts to the next.
class Flow {
public:
    Flow(World& world, Side side, Trace& trace, Cuts cuts)
        : Flow(world, side, trace, world.pair()[side], std::move(cuts), {}) {}
    /// For a callee of that side.
    Flow(World& world, Side side, Trace& trace, const llvm::Function& function, Cuts cuts,
         std::vector<const llvm::Function*> callees);

    /// At the entry block, with the world's arguments.
    Arrival start();
    /// Those that return are merged into `returned`. Each must start from a block of its own.
    std::vector<Arrival> advance(std::vector<Arrival> arrivals, std::optional<State>& returned);
    std::vector<Arrival> advance(std::vector<Arrival> arrivals) {
        return advance(std::move(arrivals), m_trace.returned);
    }

    Step stepAt(const llvm::Value& place, State& state) const {
        return {m_world, m_side, m_trace, state, place, m_function.getDataLayout(), m_callees};
    }

private:
    using Waiting = llvm::DenseMap<const llvm::BasicBlock*, State>;

    void order(const llvm::BasicBlock& start, llvm::SmallPtrSetImpl<const llvm::BasicBlock*>& seen);
    void leave(const llvm::BasicBlock& block, State& state, Waiting& waiting, Waiting& paused,
               std::optional<State>& returned);
    void giveBack(const llvm::ReturnInst& exit, State& state, std::optional<State>& returned);

    World& m_world;
    Side m_side;
    Trace& m_trace;
    const llvm::Function& m_function;
    Cuts m_cuts;
    std::vector<const llvm::Function*> m_callees;
    /// Each block comes after all that it leads to.
    std::vector<const llvm::BasicBlock*> m_postorder;
};

} // namespace irloom::prove
