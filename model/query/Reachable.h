#pragma once

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Module.h>

namespace irloom {

using Globals = llvm::SetVector<llvm::GlobalValue*>;

/// All that code which is given `roots` can call or read, other than by way of what is `avoided`.
Globals reachableFrom(llvm::ArrayRef<llvm::Constant*> roots, llvm::ArrayRef<llvm::Constant*> avoided = {});

} // namespace irloom
