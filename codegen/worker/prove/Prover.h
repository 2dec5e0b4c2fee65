#pragma once

#include "codegen/jobs/ProveJob.h"

#include <llvm/IR/Function.h>

#include <functional>
#include <set>

namespace irloom::prove {

struct Request {
    /// Valid definitions, in one module or in two.
    const llvm::Function& source;
    const llvm::Function& target;
    std::chrono::milliseconds budget;
    std::function<Location(const llvm::Value&)> locate;
    /// The defined functions that may be taken to do the same in both modules, where their calls are not followed.
    /// In one module all may.
    std::function<bool(const std::string&)> trusts;
    /// Hears of a verdict that stands if the search gets no further.
    std::function<void(const Proof&)> reached;
};

inline constexpr std::string_view budgetIsSpent =
    "The solver found neither a proof nor a counterexample within its budget.";

/// Decides whether the target refines the source.
Proof decide(const Request& request);

} // namespace irloom::prove
