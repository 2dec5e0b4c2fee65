#pragma once

#include "model/core/Snapshot.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace irloom {

/// Gives the parts of a global's item their ids, and a block whose label is left out a part.
void bindItem(TextItem& item, const llvm::GlobalValue& global, const Snapshot& snapshot);

/// Records the gaps in the numbering of a bound function.
void readLocalNumbers(const TextItem& item, const llvm::Function& function, Snapshot& snapshot);

/// Calls `visit` for each part of a bound item that has an id, with the user's comments on it.
void forEachCommented(const TextItem& item, llvm::function_ref<void(ValueId, Comments)> visit);

} // namespace irloom
