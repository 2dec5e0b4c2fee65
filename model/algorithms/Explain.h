#pragma once

#include "model/algorithms/Algorithm.h"
#include "model/algorithms/Trace.h"

#include <llvm/Support/JSON.h>

#include <functional>
#include <memory>

namespace irloom {
class Snapshot;
class Transaction;
} // namespace irloom

namespace irloom::algorithms {

inline constexpr std::size_t mostBlocks = 2'000;
inline constexpr std::size_t mostInstructions = 20'000;

struct Explanation {
    std::shared_ptr<const Trace> trace;
    /// The state after the last step, as `explain --json` prints it.
    std::function<llvm::json::Object()> result;
};

/// Runs the algorithm, and changes nothing. Refuses a function that is invalid, unfinished or past a limit.
llvm::Expected<Explanation> explain(const Snapshot& snapshot, FunctionId function, const Algorithm& algorithm,
                                    const Settings& settings = {});

/// The edit that gives a function what a transformation leaves of it.
struct AdoptResult {
    FunctionId function;
    const Algorithm* algorithm = nullptr;

    std::string label() const { return algorithm->title; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

} // namespace irloom::algorithms
