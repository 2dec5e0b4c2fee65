#pragma once

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Module.h>

namespace irloom {

using Globals = llvm::SetVector<llvm::GlobalValue*>;

/// All that code which is given `roots` can call or read.
Globals reachableFrom(llvm::ArrayRef<llvm::Constant*> roots);

} // namespace irloom
