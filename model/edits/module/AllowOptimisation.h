#pragma once

#include "model/journal/Edit.h"

#include <llvm/IR/Module.h>

namespace irloom {

/// Takes `optnone` off every function, and with it the `noinline` that `optnone` requires.
Edit allowOptimisation(const Snapshot& snapshot);

std::size_t countOptNone(const llvm::Module& module);

} // namespace irloom
