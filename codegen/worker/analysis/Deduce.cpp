#include "codegen/worker/analysis/Deduce.h"

#include "codegen/worker/analysis/Formula.h"
#include "model/core/Marks.h"
#include "model/core/Snapshot.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/LazyValueInfo.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/KnownBits.h>

namespace irloom {
namespace {

constexpr unsigned widestInteger = 128;
/// In nodes. A longer formula tells a reader nothing.
constexpr unsigned longestFormula = 24;

/// A hole is poison, of which anything can be proved. It must stand for a value of which nothing is known.
void makeHolesOpaque(llvm::Function& function) {
    for (llvm::Instruction& user : llvm::instructions(function))
        for (llvm::Use& operand : user.operands())
            if (isHole(user, operand) && operand->getType()->isSingleValueType())
                operand.set(new llvm::FreezeInst(operand, "hole", function.getEntryBlock().begin()));
}

bool isOpaqueHole(const llvm::SCEV* part) {
    const auto* unknown = llvm::dyn_cast<llvm::SCEVUnknown>(part);
    const auto* frozen = unknown ? llvm::dyn_cast<llvm::FreezeInst>(unknown->getValue()) : nullptr;
    return frozen && llvm::isa<llvm::PoisonValue>(frozen->getOperand(0));
}

bool isWorthTelling(const llvm::SCEV* count) {
    return !llvm::isa<llvm::SCEVCouldNotCompute>(count) && count->getExpressionSize() <= longestFormula &&
           !llvm::SCEVExprContains(count, isOpaqueHole);
}

std::string digitsOf(const llvm::KnownBits& known) {
    std::string digits;
    for (const unsigned bit : llvm::reverse(llvm::seq(known.getBitWidth()))) {
        const char digit = known.One[bit] ? '1' : '0';
        digits += known.One[bit] == known.Zero[bit] ? '?' : digit;
    }
    return digits;
}

Interval intervalOf(const llvm::ConstantRange& range, bool isSigned) {
    const llvm::APInt least = isSigned ? range.getSignedMin() : range.getUnsignedMin();
    const llvm::APInt greatest = isSigned ? range.getSignedMax() : range.getUnsignedMax();
    return {llvm::toString(least, 10, isSigned), llvm::toString(greatest, 10, isSigned), greatest + 1 != least};
}

class Deducer {
public:
    Deducer(llvm::Function& function, const Positions& positions)
        : m_snapshot(*Snapshot::of(function.getParent())), m_positions(positions), m_graph(function), m_names(function),
          m_libraryFacts(function.getParent()->getTargetTriple()), m_library(m_libraryFacts, &function),
          m_assumptions(function), m_dominators(function), m_loops(m_dominators),
          m_evolution(function, m_library, m_assumptions, m_dominators, m_loops),
          m_lazyValues(&m_assumptions, &function.getDataLayout()) {}

    std::vector<TripCount> tripCounts() {
        std::vector<TripCount> counts;
        for (const llvm::Loop* loop : m_loops.getLoopsInPreorder())
            counts.push_back({m_graph.indexOf(loop->getHeader()),
                              tripsFor(m_evolution.getBackedgeTakenCount(loop), *loop), mostTrips(*loop),
                              positionOf(*loop->getHeader())});
        return counts;
    }

    std::vector<IntegerFacts> integers(const std::vector<llvm::Value*>& values) {
        std::vector<IntegerFacts> facts;
        for (llvm::Value* value : values)
            if (isFollowed(*value))
                facts.push_back(factsOf(*value));
        return facts;
    }

private:
    TextPosition positionOf(const llvm::Value& value) const { return m_positions.of(m_snapshot.idOf(&value)); }

    /// That a counter cannot run past its type is no news.
    std::optional<std::string> mostTrips(const llvm::Loop& loop) {
        for (const auto kind : {llvm::ScalarEvolution::SymbolicMaximum, llvm::ScalarEvolution::ConstantMaximum})
            if (const llvm::SCEV* repeats = m_evolution.getBackedgeTakenCount(&loop, kind);
                isWorthTelling(repeats) && !repeats->isAllOnesValue())
                return tripsFor(repeats, loop);
        return std::nullopt;
    }

    std::optional<std::string> tripsFor(const llvm::SCEV* repeats, const llvm::Loop& loop) {
        if (!isWorthTelling(repeats))
            return std::nullopt;
        if (const auto* constant = llvm::dyn_cast<llvm::SCEVConstant>(repeats))
            return llvm::toString(constant->getAPInt().zext(constant->getAPInt().getBitWidth() + 1) + 1, 10, false);
        return formulaOf(*m_evolution.getTripCountFromExitCount(repeats, repeats->getType(), &loop), m_names);
    }

    llvm::Instruction* placeOf(llvm::Value& value) const {
        auto* instruction = llvm::dyn_cast<llvm::Instruction>(&value);
        return instruction ? instruction : &m_graph.function().getEntryBlock().front();
    }

    bool isFollowed(llvm::Value& value) const {
        return value.getType()->isIntegerTy() && value.getType()->getIntegerBitWidth() <= widestInteger &&
               m_dominators.isReachableFromEntry(placeOf(value)->getParent());
    }

    IntegerFacts factsOf(llvm::Value& value) {
        llvm::KnownBits known = llvm::computeKnownBits(&value, m_graph.function().getDataLayout(), &m_assumptions,
                                                       placeOf(value), &m_dominators);
        const llvm::ConstantRange asSigned = rangeOf(value, known, true);
        const llvm::ConstantRange asUnsigned = rangeOf(value, known, false);
        known = known.unionWith(asUnsigned.toKnownBits());
        return {positionOf(value), digitsOf(known), intervalOf(asSigned, true), intervalOf(asUnsigned, false)};
    }

    /// Each of LLVM's analyses sees something that the others miss. They contradict each other only about poison.
    llvm::ConstantRange rangeOf(llvm::Value& value, const llvm::KnownBits& known, bool isSigned) {
        const llvm::SCEV* evolution = m_evolution.getSCEV(&value);
        llvm::ConstantRange range = llvm::ConstantRange::fromKnownBits(known, isSigned);
        for (const llvm::ConstantRange& other :
             {isSigned ? m_evolution.getSignedRange(evolution) : m_evolution.getUnsignedRange(evolution),
              m_lazyValues.getConstantRange(&value, placeOf(value), false),
              llvm::computeConstantRange(&value, isSigned, true, &m_assumptions, placeOf(value), &m_dominators)})
            range = range.intersectWith(other, isSigned ? llvm::ConstantRange::Signed : llvm::ConstantRange::Unsigned);
        return range.isEmptySet() ? llvm::ConstantRange::getFull(range.getBitWidth()) : range;
    }

    const Snapshot& m_snapshot;
    const Positions& m_positions;
    FlowGraph m_graph;
    LocalNames m_names;
    llvm::TargetLibraryInfoImpl m_libraryFacts;
    llvm::TargetLibraryInfo m_library;
    llvm::AssumptionCache m_assumptions;
    llvm::DominatorTree m_dominators;
    llvm::LoopInfo m_loops;
    llvm::ScalarEvolution m_evolution;
    llvm::LazyValueInfo m_lazyValues;
};

} // namespace

std::optional<Deductions> deduce(llvm::Function& function, Wanted wanted, const SourceMap& map) {
    const Positions positions(function, map);
    std::vector<llvm::Value*> values;
    llvm::append_range(values, llvm::make_pointer_range(function.args()));
    llvm::append_range(values, llvm::make_pointer_range(llvm::instructions(function)));
    llvm::stripDebugInfo(function); // Faults in it are no reason to give up.
    if (llvm::verifyFunction(function))
        return std::nullopt;
    makeHolesOpaque(function);
    Deducer deducer(function, positions);
    return Deductions{wanted.tripCounts ? deducer.tripCounts() : std::vector<TripCount>(),
                      wanted.integers ? deducer.integers(values) : std::vector<IntegerFacts>()};
}

} // namespace irloom
