#pragma once

#include "model/core/Snapshot.h"

#include <optional>
#include <vector>

namespace irloom {

/// After a change to these globals of a valid module, the few functions in which all new problems must lie. Nothing
/// if only a check of the whole module can tell.
std::optional<std::vector<FunctionId>> functionsToCheckAround(const Snapshot& snapshot,
                                                              llvm::ArrayRef<GlobalId> changed);

} // namespace irloom
