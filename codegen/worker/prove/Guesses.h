#pragma once

#include "codegen/worker/prove/CutState.h"

namespace irloom::prove {

/// Both functions at a pair of cuts.
struct Meeting {
    World& world;
    const State& source;
    const State& target;

    const State& operator[](Side side) const { return side == Side::Source ? source : target; }
};

/// Something that may hold whenever the functions meet there.
struct Guess {
    std::function<Term(const Meeting&)> holds;
    /// If it is set, the guess says that a state may be rewritten so. Formulas that are the same on both sides then
    /// come out as the same terms, which the solver need not look into.
    std::function<void(State& source, State& target)> simplify;
    /// Of the source, if `simplify` replaces one. Only the first guess about it is used for that.
    const CutState::Variable* replaces = nullptr;
};

/// That a variable is no poison, has a constant value, or is refined by one of the target. `first` is one meeting.
std::vector<Guess> guessesOfEquality(const CutState& source, const CutState& target, const Meeting& first);
/// That counters stay in bounds and in step with each other, and that a value which was loaded is still in memory.
std::vector<Guess> guessesOfArithmetic(const CutState& source, const CutState& target, const Meeting& first,
                                       bool withProducts);

} // namespace irloom::prove
