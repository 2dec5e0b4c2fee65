#pragma once

#include "model/algorithms/Algorithm.h"
#include "model/algorithms/Recorder.h"

#include <llvm/ADT/BitVector.h>

namespace irloom::algorithms {

/// For each block, a bit for each fact.
using FactSets = std::vector<llvm::BitVector>;

/// An analysis as data. A block turns what arrives into `gen ∪ (arriving − kill)`.
struct DataflowProblem {
    enum class Direction : std::uint8_t { Forwards, Backwards };
    enum class Meet : std::uint8_t { Union, Intersection };

    Direction direction = Direction::Forwards;
    Meet meet = Meet::Union;
    /// The first sentence, which says what the facts are.
    std::string introduction;
    /// A fact without a name is solved for, and not shown.
    std::vector<std::string> facts;
    FactSets gen;
    FactSets kill;
    /// What arrives at a block whatever its neighbours hold. It may be left empty.
    FactSets given;
    const char* genName = "gen";
    const char* killName = "kill";
    /// If it is not null, only the sets that leave blocks are shown, under this name, and a visit is one step.
    const char* soleName = nullptr;

    FactSets emptySets(std::size_t blocks) const {
        return {blocks, llvm::BitVector(static_cast<unsigned>(facts.size()))};
    }
};

struct DataflowSolution {
    FactSets in;
    FactSets out;
    std::size_t visits = 0;
};

/// The pseudocode of a problem begins with these lines.
enum DataflowLine : std::uint8_t { StartSets, TakeBlock, MeetSets, Transfer, AddNeighbours, FixedPoint };

/// Going forwards, unreachable blocks take no part, and their sets are empty.
DataflowSolution solve(Recorder& trace, const DataflowProblem& problem, std::optional<VisitingOrder> order);

/// For each set, the names of its bits from `first` on, as far as there are names.
llvm::json::Array jsonOf(const FactSets& sets, const std::vector<std::string>& names, unsigned first = 0);
/// Solves it, and makes `in` and `out` the result.
void solveForResult(Recorder& trace, const DataflowProblem& problem, std::optional<VisitingOrder> order);

} // namespace irloom::algorithms
