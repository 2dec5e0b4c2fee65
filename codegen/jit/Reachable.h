#pragma once

#include "model/core/Snapshot.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Module.h>

namespace irloom {

using Globals = llvm::SetVector<llvm::GlobalValue*>;

/// All that code which is given `roots` can call or read.
Globals reachableFrom(llvm::ArrayRef<llvm::Constant*> roots);

/// What the loader, the linker or a library uses though no code names it, such as constructors and an own `malloc`.
std::vector<llvm::Constant*> hiddenRoots(llvm::Module& module);

/// Erases every other function and global.
void keepOnly(Snapshot& snapshot, const Globals& kept);

} // namespace irloom
