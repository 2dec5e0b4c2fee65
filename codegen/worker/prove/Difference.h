#pragma once

#include "codegen/worker/prove/encoding/Trace.h"
#include "codegen/worker/prove/encoding/World.h"

namespace irloom::prove {

/// The ways in which the target's executions can fail to refine the source's.
struct Difference {
    Difference(World& world, const Trace& source, const Trace& target);

    /// One byte of memory, which the solver chooses.
    Term object;
    Term address;
    Term sourceHasEnded;
    Term sourceFault;
    Term targetFault;
    /// For each call of the target, when it differs from the source's call in that place.
    std::vector<Cause> calls;
    /// It bars a proof, and makes no counterexample.
    Term newOddity = truth(false);
    Term callCount = truth(false);
    Term result = truth(false);
    Term memory = truth(false);

    Term any() const {
        return either(either(either(targetFault, newOddity), anyOf(calls)), either(callCount, either(result, memory)));
    }
    /// Whether that byte is not refined. `isStrict` also asks that a pointer is based on the same parameter.
    Term inByte(const Heap& source, const Heap& target, bool isStrict = false) const;
    /// Whether it lies in an object that both sides have.
    Term isShared(World& world) const;
};

inline Term hasReturned(const Trace& trace) {
    return trace.returned ? trace.returned->reached : truth(false);
}

} // namespace irloom::prove
