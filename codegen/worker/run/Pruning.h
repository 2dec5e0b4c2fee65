#pragma once

#include "model/core/Snapshot.h"
#include "model/query/Reachable.h"

namespace irloom {

/// What the loader, the linker or a library uses though no code names it, such as constructors and an own `malloc`.
std::vector<llvm::Constant*> hiddenRoots(llvm::Module& module);

/// Erases every other function and global.
void keepOnly(Snapshot& snapshot, const Globals& kept);

} // namespace irloom
