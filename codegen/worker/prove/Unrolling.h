#pragma once

#include "codegen/worker/prove/Difference.h"
#include "codegen/worker/prove/Finding.h"
#include "codegen/worker/prove/Solver.h"
#include "codegen/worker/prove/encoding/Flow.h"

namespace irloom::prove {

/// Both functions from their start, with their loops unrolled as far as has been asked.
class Unrolling {
public:
    Unrolling(const Pair& pair, Options options);

    /// Until executions have come to the headers of loops so many times.
    void deepenTo(unsigned iterations);
    bool sourceChooses() const { return !m_world.choicesOf(Side::Source).empty(); }
    const std::set<std::string>& trustedCallees() const { return m_world.trustedCallees; }

    /// Looks for an input on which they may differ within the iterations so far. The formulas allow more than can
    /// happen.
    Solver::Answer findPossibleDifference(Solver& solver);
    /// Whether every execution that is defined has ended.
    bool coversAll(Solver& solver) const;
    /// The source's choices must be left open, if it has any. It is as small as can be found.
    std::optional<Counterexample> findCounterexample(Solver& solver, const Locator& locate);
    /// Why that possible difference is no counterexample: a sentence, or nothing if the trace does not show it.
    std::string whyUnsure(const z3::model& model, const Locator& locate) const;

private:
    struct Run {
        Trace trace;
        Flow flow;
        std::vector<Arrival> arrivals;

        Run(World& world, Side side)
            : flow(world, side, trace, headersOf(world.pair()[side])), arrivals(flow.advance({flow.start()})) {}
    };

    Solver::Answer solve(Solver& solver, const Term& formula, const Difference& difference) const;
    z3::model shrunk(Solver& solver, Term formula, const Difference& difference, z3::model model) const;

    World m_world;
    /// It goes first, so that the source can follow its choices.
    Run m_target;
    Run m_source;
    unsigned m_iterations = 0;
};

} // namespace irloom::prove
