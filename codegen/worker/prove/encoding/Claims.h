#pragma once

#include "codegen/worker/prove/encoding/Pair.h"

#include <llvm/IR/InstrTypes.h>

#include <optional>

namespace irloom::prove {

// Attributes whose meaning is not in the formulas. The target may only have those that the source has.

/// Why the two functions cannot be compared, if they cannot: their types differ, or the way that they are called.
std::optional<std::string> differenceOfSignatures(const Pair& pair);

/// An attribute of the target that could fail where the source's hold.
std::optional<std::string> newClaimOf(const Pair& pair, bool callsOrLoops);
/// One of the source that lets it be undefined where its formulas are not.
std::optional<std::string> hiddenClaimOf(const llvm::Function& function, bool calls);

/// Equal for two calls that pass their arguments alike.
std::string conventionOf(const llvm::CallBase& call);
/// Whether `after` promises no more of its callee than `before` does.
bool claimsNoMore(const llvm::CallBase& before, const llvm::CallBase& after);
/// Whether its attributes say that the callee cannot do everything.
bool isRestricted(const llvm::CallBase& call);

} // namespace irloom::prove
