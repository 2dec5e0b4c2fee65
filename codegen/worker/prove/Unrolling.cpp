#include "codegen/worker/prove/Unrolling.h"

#include "codegen/worker/prove/Explanation.h"
#include "codegen/worker/prove/encoding/Claims.h"
#include "model/core/Refusal.h"

namespace irloom::prove {

Unrolling::Unrolling(const Pair& pair, Options options)
    : m_world(pair, options), m_target(m_world, Side::Target), m_source(m_world, Side::Source) {}

void Unrolling::deepenTo(unsigned iterations) {
    for (; m_iterations < iterations; ++m_iterations) {
        for (Run* run : {&m_target, &m_source})
            run->arrivals = run->flow.advance(std::move(run->arrivals));
    }
}

Solver::Answer Unrolling::solve(Solver& solver, const Term& formula, const Difference& difference) const {
    if (!m_world.options().leavesChoicesOpen)
        return solver.solve(formula);
    std::vector<Term> likely = m_world.choicesOf(Side::Target);
    if (m_target.trace.returned)
        llvm::append_range(likely,
                           llvm::map_range(*m_target.trace.returned->values.begin()->second, std::mem_fn(&Lane::bits)));
    for (const Effect& effect : m_target.trace.effects)
        llvm::append_range(likely, llvm::map_range(effect.arguments, std::mem_fn(&Lane::bits)));
    for (const Lanes& argument : m_world.arguments())
        llvm::append_range(likely, llvm::map_range(argument, std::mem_fn(&Lane::bits)));
    return solver.solveForAll(formula, m_world.choicesOf(Side::Source), {difference.object, difference.address},
                              likely);
}

Solver::Answer Unrolling::findPossibleDifference(Solver& solver) {
    const Difference difference(m_world, m_source.trace, m_target.trace);
    const Term differs = either(difference.any(), either(anyOf(m_source.trace.gaps), anyOf(m_target.trace.gaps)));
    const Term formula = both(
        both(no(difference.sourceFault), m_source.arrivals.empty() ? truth(true) : difference.sourceHasEnded), differs);
    return solve(solver, both(formula, both(no(m_world.isRealistic()), m_world.axioms())), difference);
}

bool Unrolling::coversAll(Solver& solver) const {
    Term goesOn = truth(false);
    for (const Arrival& arrival : llvm::concat<const Arrival>(m_source.arrivals, m_target.arrivals))
        goesOn = either(goesOn, arrival.state.reached);
    return solver
        .solve(both(goesOn, both(no(anyOf(m_source.trace.faults)), both(no(m_world.isRealistic()), m_world.axioms()))))
        .isImpossible;
}

std::optional<Counterexample> Unrolling::findCounterexample(Solver& solver, const Locator& locate) {
    if (hiddenClaimOf(m_world.pair().source, !m_source.trace.effects.empty()))
        return std::nullopt;
    const Difference difference(m_world, m_source.trace, m_target.trace);
    Term isBelieved = no(either(anyOf(m_source.trace.doubts), anyOf(m_target.trace.doubts)));
    // Calls that cannot do everything may well be moved or dropped.
    if (llvm::any_of(llvm::concat<Effect>(m_source.trace.effects, m_target.trace.effects),
                     [](const Effect& each) { return isRestricted(*each.call); }))
        isBelieved = both(isBelieved,
                          no(either(anyOf(difference.calls), both(difference.callCount, no(difference.targetFault)))));
    const Term realism = m_world.realism();
    const Term formula =
        both(both(both(no(difference.sourceFault), difference.sourceHasEnded), both(difference.any(), isBelieved)),
             both(realism, m_world.axioms()));
    const Solver::Answer answer = solve(solver, formula, difference);
    if (!answer.model)
        return std::nullopt;
    return explain(shrunk(solver, formula, difference, *answer.model), m_world, m_source.trace, m_target.trace,
                   difference, locate);
}

z3::model Unrolling::shrunk(Solver& solver, Term formula, const Difference& difference, z3::model model) const {
    solver.allow(0.3);
    const auto tryWith = [&](const Term& wish) {
        const Solver::Answer answer =
            holdsIn(model, wish) ? Solver::Answer{.model = model} : solve(solver, both(formula, wish), difference);
        if (answer.model) {
            formula = both(formula, wish);
            model = *answer.model;
        }
        return answer.model.has_value();
    };
    tryWith(no(m_source.trace.halted));
    for (const Lanes& argument : m_world.arguments()) {
        for (const Lane& lane : argument)
            tryWith(no(lane.poison));
    }
    for (const auto& [parameter, argument] : llvm::zip_equal(m_world.pair().source.args(), m_world.arguments())) {
        for (const auto& [lane, scalar] : llvm::zip_equal(argument, scalarsOf(*parameter.getType()))) {
            const unsigned width = widthOf(lane.bits);
            if (tryWith(lane.bits == 0) || (scalar->isIntegerTy() && tryWith(lane.bits == 1)))
                continue;
            if (scalar->isPointerTy()) {
                const Term offset = lane.bits - unknown("base", lane.object, lane.bits.get_sort());
                std::ignore = tryWith(offset == 0) || tryWith(z3::ule(offset, 16));
                // One of the first objects that are no globals.
                tryWith(z3::ule(lane.object - number(m_world.objects().known().size(), objectBits), 4));
            }
            if (!scalar->isIntegerTy())
                continue;
            // By halves, first on the number of its bits.
            const Term size = z3::ite(lane.bits < 0, -lane.bits, lane.bits);
            llvm::APInt tooSmall(width, 0);
            for (int round = 0; round < 12 && !solver.isSpent(); ++round) {
                const llvm::APInt enough = valueOf(model.eval(size, true));
                const unsigned bits = (tooSmall.getActiveBits() + enough.getActiveBits()) / 2;
                const llvm::APInt middle = bits > tooSmall.getActiveBits() ? llvm::APInt::getLowBitsSet(width, bits)
                                                                           : tooSmall + (enough - tooSmall).lshr(1);
                if (middle == tooSmall)
                    break;
                if (!tryWith(z3::ule(size, number(middle))))
                    tooSmall = middle;
            }
            tryWith(z3::ule(size, model.eval(size, true)));
            tryWith(lane.bits >= 0);
        }
    }
    return model;
}

std::string Unrolling::whyUnsure(const z3::model& model, const Locator& locate) const {
    for (const Cause& gap : llvm::concat<const Cause>(m_source.trace.gaps, m_target.trace.gaps)) {
        if (holdsIn(model, gap.holds))
            return sentence("The prover does not model {0}{1}.", gap.what, onLine(locate(*gap.place)));
    }
    for (const Cause& doubt : llvm::concat<const Cause>(m_source.trace.doubts, m_target.trace.doubts)) {
        if (holdsIn(model, doubt.holds))
            return sentence("Whether they differ depends on {0}{1}, which the prover does not model.", doubt.what,
                            onLine(locate(*doubt.place)));
    }
    if (const std::optional<std::string> claim = hiddenClaimOf(m_world.pair().source, !m_source.trace.effects.empty()))
        return sentence("Whether they differ depends on `{0}`, which the prover does not model.", *claim);
    return "They may differ, but no input was found on which they surely do.";
}

} // namespace irloom::prove
