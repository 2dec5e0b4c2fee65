#include "codegen/worker/prove/Induction.h"

#include "codegen/worker/prove/Difference.h"
#include "codegen/worker/prove/Guesses.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

namespace irloom::prove {

namespace {

/// One way to run the two functions in step.
struct Alignment {
    std::array<Cuts, 2> cuts;
    /// How many cuts each passes in a step.
    std::array<unsigned, 2> strides{1, 1};
    /// With guesses of arithmetic, and with time for one side to end after the other has.
    bool isThorough = true;
    /// With guesses that multiply two variables, on which the solver may spend all that it has.
    bool guessesProducts = true;
};

bool changesHeap(const llvm::Instruction& instruction) {
    const llvm::Value* place = instruction.isLifetimeStartOrEnd() ? instruction.getOperand(0)
                               : llvm::isa<llvm::AllocaInst>(instruction)
                                   ? &instruction
                                   : llvm::getLoadStorePointerOperand(&instruction);
    const auto* slot = llvm::dyn_cast_or_null<llvm::AllocaInst>(place);
    return !(slot && isPlainSlot(*slot)) && (slot == &instruction || instruction.mayWriteToMemory());
}

/// Whether metadata makes it undefined to stay for ever in a loop around the block.
bool isInFiniteLoop(const llvm::BasicBlock& block) {
    const llvm::LoopInfo loops{llvm::DominatorTree(const_cast<llvm::Function&>(*block.getParent()))};
    const llvm::Loop* loop = loops.getLoopFor(&block);
    while (loop && !llvm::hasMustProgress(loop))
        loop = loop->getParentLoop();
    return loop != nullptr;
}

class Induction {
public:
    Induction(const Pair& pair, Options options, const Alignment& alignment, Solver& solver)
        : m_world(pair, options), m_alignment(alignment), m_solver(solver), m_changesHeap(pair.has(changesHeap)),
          m_calls(pair.has(isRealCall)) {
        for (const Side side : {Side::Target, Side::Source})
            m_starts[indexOf(side)] = flowOf(side, m_entry[indexOf(side)]).start();
    }

    bool succeeds() {
        if (!takeStep(nullptr))
            return false;
        while (!m_waiting.empty()) {
            const Place place = m_waiting.front();
            m_waiting.erase(m_waiting.begin());
            if (!takeStep(&place))
                return false;
        }
        return true;
    }

    const World& world() const { return m_world; }

private:
    using Place = std::pair<const llvm::BasicBlock*, const llvm::BasicBlock*>;

    struct Run {
        Trace trace;
        std::vector<Arrival> arrivals;
    };

    Flow flowOf(Side side, Trace& trace) { return {m_world, side, trace, m_alignment.cuts[indexOf(side)]}; }

    const CutState& cutAt(const llvm::BasicBlock* block) { return m_cuts.try_emplace(block, *block).first->second; }

    /// Any two states there of which the guesses hold.
    Term assume(const Place& place, Run& source, Run& target) {
        State before = cutAt(place.first).anyState(m_world, Side::Source, m_starts[0].state);
        State after = cutAt(place.second).anyState(m_world, Side::Target, m_starts[1].state);
        if (m_changesHeap)
            before.heap = after.heap = m_world.anyHeap();
        if (m_calls)
            before.epoch = after.epoch = freshBits(World::countBits);
        Trace unused;
        const auto complete = [&] {
            return both(cutAt(place.first).complete(flowOf(Side::Source, unused), before),
                        cutAt(place.second).complete(flowOf(Side::Target, unused), after));
        };
        const std::vector<Guess>& guesses = m_guesses.at(place);
        for (const Guess& guess : guesses) {
            if (guess.simplify && !guess.replaces)
                guess.simplify(before, after);
        }
        Term known = complete();
        for (const Guess& guess : guesses)
            known = both(known, guess.holds({m_world, before, after}));
        // The source may go on from any state that refines its own, since it can do all that it could from there.
        llvm::SmallPtrSet<const void*, 16> replaced;
        for (const Guess& guess : guesses) {
            if (guess.replaces && replaced.insert(guess.replaces).second)
                guess.simplify(before, after);
        }
        known = both(known, complete());
        source.arrivals = {{place.first, std::move(before)}};
        target.arrivals = {{place.second, std::move(after)}};
        return known;
    }

    /// Lets one side end where the other has. Returns when it does not.
    Term catchUp(Side side, Run& run, const Term& otherHasEnded) {
        std::vector<Arrival> late = run.arrivals;
        for (Arrival& arrival : late)
            arrival.state.reached = both(arrival.state.reached, otherHasEnded);
        for (int round = 0; m_alignment.isThorough && round < 2; ++round)
            late = flowOf(side, run.trace).advance(std::move(late));
        Term goesOn = truth(false);
        for (const Arrival& arrival : late)
            goesOn = either(goesOn, arrival.state.reached);
        return goesOn;
    }

    Term canFail(Run& source, Run& target) {
        const Term sourceHasEnded = either(hasReturned(source.trace), source.trace.halted);
        const Term targetHasEnded =
            either(either(hasReturned(target.trace), target.trace.halted), anyOf(target.trace.faults));
        Term fails = catchUp(Side::Target, target, sourceHasEnded);
        fails = either(fails, catchUp(Side::Source, source, targetHasEnded));
        const Difference difference(m_world, source.trace, target.trace);
        for (const Arrival& before : source.arrivals) {
            for (const Arrival& after : target.arrivals) {
                const Term isApart = either(
                    no(both(equal(before.state.effectCount, after.state.effectCount),
                            equal(before.state.epoch, after.state.epoch))),
                    both(difference.isShared(m_world), difference.inByte(before.state.heap, after.state.heap, true)));
                fails = either(fails, both(both(before.state.reached, after.state.reached), isApart));
            }
        }
        return either(either(fails, difference.any()), either(anyOf(source.trace.gaps), anyOf(target.trace.gaps)));
    }

    /// Drops the guesses that can fail on arriving there. False if the budget runs out, or only the target must leave.
    bool weaken(const Term& given, const Arrival& before, const Arrival& after) {
        const Place place{before.block, after.block};
        const State source = cutAt(place.first).narrowed(before.state);
        const State target = cutAt(place.second).narrowed(after.state);
        const Meeting meeting{m_world, source, target};
        const Term arrives = both(given, both(before.state.reached, after.state.reached));
        std::optional<z3::model> model;
        if (!m_guesses.contains(place)) {
            const Solver::Answer answer = m_solver.solve(both(arrives, m_world.axioms()));
            if (!answer.model)
                return answer.isImpossible;
            if (isInFiniteLoop(*place.second) && !isInFiniteLoop(*place.first) &&
                !place.first->getParent()->mustProgress())
                return false;
            model = answer.model;
            std::vector<Guess>& guesses = m_guesses[place] =
                guessesOfEquality(cutAt(place.first), cutAt(place.second), meeting);
            if (m_alignment.isThorough)
                llvm::append_range(guesses, guessesOfArithmetic(cutAt(place.first), cutAt(place.second), meeting,
                                                                m_alignment.guessesProducts));
            m_waiting.insert(place);
        }
        std::vector<Guess>& guesses = m_guesses.at(place);
        std::vector<Term> claims;
        for (const Guess& guess : guesses)
            claims.push_back(guess.holds(meeting));
        while (true) {
            std::size_t kept = 0;
            z3::expr_vector all(smt());
            for (std::size_t index = 0; index < guesses.size(); ++index) {
                if (model && !holdsIn(*model, claims[index]))
                    continue;
                all.push_back(claims[index]);
                std::swap(claims[kept], claims[index]);
                std::swap(guesses[kept++], guesses[index]);
            }
            if (kept < guesses.size())
                m_waiting.insert(place);
            guesses.erase(guesses.begin() + static_cast<std::ptrdiff_t>(kept), guesses.end());
            const Solver::Answer answer = m_solver.solve(both(both(arrives, no(z3::mk_and(all))), m_world.axioms()));
            if (!answer.model)
                return answer.isImpossible;
            model = answer.model;
        }
    }

    /// From a pair of cuts, or else from the start. False if no proof is to be had this way.
    bool takeStep(const Place* from) {
        m_world.forgetChoices();
        Run source{{}, {m_starts[0]}};
        Run target{from ? Trace() : m_entry[1], {m_starts[1]}};
        Term given = both(no(m_world.isRealistic()), no(anyOf(m_entry[0].faults)));
        if (from)
            given = both(given, assume(*from, source, target));
        for (const auto& [side, run] : {std::pair(Side::Target, &target), std::pair(Side::Source, &source)}) {
            for (unsigned stride = 0; stride < (from ? m_alignment.strides[indexOf(side)] : 1); ++stride)
                run->arrivals = flowOf(side, run->trace).advance(std::move(run->arrivals));
        }
        const Term fails = canFail(source, target);
        given = both(given, no(anyOf(source.trace.faults)));
        for (const Arrival& before : source.arrivals) {
            for (const Arrival& after : target.arrivals) {
                if (!weaken(given, before, after))
                    return false;
            }
        }
        // With fewer guesses it will be asked again.
        return (from && m_waiting.contains(*from)) ||
               m_solver.solve(both(both(given, fails), m_world.axioms())).isImpossible;
    }

    World m_world;
    const Alignment& m_alignment;
    Solver& m_solver;
    bool m_changesHeap;
    bool m_calls;
    /// What the attributes of the parameters ask.
    std::array<Trace, 2> m_entry;
    std::array<Arrival, 2> m_starts;
    std::map<const llvm::BasicBlock*, CutState> m_cuts;
    std::map<Place, std::vector<Guess>> m_guesses;
    llvm::SetVector<Place> m_waiting;
};

std::vector<Alignment> alignmentsOf(const Pair& pair) {
    const std::array headers{headersOf(pair.source), headersOf(pair.target)};
    const std::array bodies{bodiesOf(pair.source), bodiesOf(pair.target)};
    std::vector<Alignment> alignments{{headers, {1, 1}, false}};
    const auto testsFirst = [&](std::size_t side) {
        return llvm::count_if(bodies.at(side),
                              [&](const llvm::BasicBlock* each) { return !headers.at(side).contains(each); });
    };
    const std::array rotated =
        testsFirst(0) > testsFirst(1) ? std::array{bodies[0], headers[1]} : std::array{headers[0], bodies[1]};
    if (testsFirst(0) != testsFirst(1)) {
        alignments.push_back({rotated, {1, 1}, false});
        alignments.push_back({rotated});
    }
    alignments.push_back({.cuts = headers, .guessesProducts = false});
    for (const std::array<unsigned, 2> strides : {std::array{1U, 1U}, {2U, 1U}, {1U, 2U}, {4U, 1U}})
        alignments.push_back({headers, strides});
    if (testsFirst(0) != testsFirst(1))
        alignments.push_back({rotated, {2, 1}});
    return alignments;
}

} // namespace

std::optional<std::set<std::string>> proveByInduction(const Pair& pair, llvm::ArrayRef<Options> encodings,
                                                      Solver& solver) {
    // An object that is made anew in each iteration has no fixed number.
    if (headersOf(pair.source).empty() || headersOf(pair.target).empty() || pair.has([](const llvm::Instruction& each) {
            return llvm::isa<llvm::AllocaInst>(each) && !llvm::cast<llvm::AllocaInst>(each).isStaticAlloca();
        }))
        return std::nullopt;
    for (const Options options : encodings) {
        for (const Alignment& alignment : alignmentsOf(pair)) {
            if (solver.isSpent())
                return std::nullopt;
            try {
                if (Induction induction(pair, options, alignment, solver); induction.succeeds())
                    return induction.world().trustedCallees;
            } catch (const Unmodelled&) {
                // Unrolling meets it too, and says what it is.
                continue;
            }
        }
    }
    return std::nullopt;
}

} // namespace irloom::prove
