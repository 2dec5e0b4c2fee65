#pragma once

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Module.h>

namespace irloom {

using Globals = llvm::SetVector<llvm::GlobalValue*>;

/// All that a run which is given `roots` can call or read, constructors and destructors included.
Globals reachableFrom(llvm::Module& module, llvm::ArrayRef<llvm::Constant*> roots);

/// Erases every other function and global.
void keepOnly(llvm::Module& module, const Globals& kept);

} // namespace irloom
