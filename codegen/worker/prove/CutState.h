#pragma once

#include "codegen/worker/prove/encoding/Flow.h"

namespace irloom::prove {

/// What a function needs to go on from a cut.
class CutState {
public:
    /// One scalar that can have any value there.
    struct Variable {
        const llvm::Value* value = nullptr;
        unsigned lane = 0;
        /// Null for the flag that says whether an alloca is alive.
        llvm::Type* type = nullptr;

        const Lane& in(const State& state) const { return (*state.values.at(value))[lane]; }
        void set(State& state, const Lane& fresh) const;
    };

    explicit CutState(const llvm::BasicBlock& cut);

    const std::vector<Variable>& variables() const { return m_variables; }
    /// What can be computed again from the variables, and so is none itself.
    const std::vector<const llvm::Instruction*>& derived() const { return m_derived; }

    /// With the arguments of `start` and fresh variables, and nothing derived yet.
    State anyState(World& world, Side side, const State& start) const;
    /// Without the values of the iteration that has ended, which `anyState` has not either.
    State narrowed(State state) const;
    /// Computes what is derived, and returns what the branches on every way here have shown.
    Term complete(const Flow& flow, State& state) const;

private:
    void need(const llvm::Value& value);

    std::vector<const llvm::Instruction*> m_roots;
    std::vector<Variable> m_variables;
    std::vector<const llvm::Instruction*> m_derived;
    std::vector<std::pair<const llvm::Value*, bool>> m_conditions;
    llvm::SmallPtrSet<const llvm::Value*, 32> m_needed;
};

/// Whether an instruction gives the same whenever its operands are the same.
bool canBeComputedAgain(const llvm::Instruction& instruction);

} // namespace irloom::prove
