#pragma once

#include "codegen/worker/prove/encoding/Heap.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/InstrTypes.h>

#include <set>

namespace irloom::prove {

/// Something that is so in some executions.
struct Cause {
    Term holds;
    const llvm::Value* place = nullptr;
    std::string what;
};

inline Term anyOf(llvm::ArrayRef<Cause> causes) {
    Term any = truth(false);
    for (const Cause& cause : causes)
        any = either(any, cause.holds);
    return any;
}

/// A call of which only its effects are known.
struct Effect {
    Term reached;
    /// How many came before it.
    Term index;
    const llvm::CallBase* call = nullptr;
    Lane callee;
    Lanes arguments;
    Heap heap;
    /// Whether the callee surely can see an object that lies on the stack.
    std::function<Term(const Term& object)> surelySees;
};

/// An access with a property whose meaning is not modelled. The target may have it only where the source does.
struct Oddity {
    Cause cause;
    Term address;
};

/// One function at one point, in all the executions that get there.
struct State {
    Term reached = truth(true);
    /// For a plain slot, its contents. For every alloca, `AllocaFlags` follow.
    /// Not in the order of addresses: Z3's search follows the order in which terms are made and freed.
    llvm::MapVector<const llvm::Value*, std::shared_ptr<const Lanes>> values;
    Heap heap;
    Term effectCount = truth(false);
    /// It changes with each call that may free memory.
    Term epoch = truth(false);

    void set(const llvm::Value& value, Lanes lanes) {
        values[&value] = std::make_shared<const Lanes>(std::move(lanes));
    }
    /// Takes in other executions. Only the values that both have are left.
    void merge(const State& other);
};

/// The lanes of one bit at the end of an alloca's entry in a `State`, counted from the back.
enum AllocaFlags : std::uint8_t { WasHandedOut = 1, IsAlive = 2, AllocaFlagCount = 2 };

/// What the executions of one function have met.
struct Trace {
    /// Undefined behaviour.
    std::vector<Cause> faults;
    std::vector<Cause> poisons;
    /// Where the formulas may do what the code does not, so that no counterexample there is believed.
    std::vector<Cause> doubts;
    /// Where the code may do what the formulas do not, so that nothing is proved if it gets there.
    std::vector<Cause> gaps;
    std::vector<Effect> effects;
    std::vector<Oddity> oddities;
    /// In a call that never came back, and how many effects there were by then.
    Term halted = truth(false);
    std::optional<Term> haltedAfter;
    /// Its result is the value of the function itself.
    std::optional<State> returned;
};

} // namespace irloom::prove
