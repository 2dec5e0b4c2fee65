#pragma once

#include "codegen/worker/platform/Abi.h"

#include <llvm/IR/IRBuilder.h>

namespace irloom {

/// Whether the module starts, copies or reads a `va_list`.
bool usesVaList(const llvm::Module& module);

/// Makes the module's own variadic functions work on any machine, with a `va_list` that is laid out as `list` says.
/// A call packs its further arguments in memory, and passes their address as the only one.
void packVariadicArguments(llvm::Module& module, const VaList& list);

/// Makes a `va_list` of this machine from `passed`, which is one laid out as `list` says, as a function gets it.
llvm::Value* hostListFrom(llvm::IRBuilder<>& builder, llvm::Value* passed, const VaList& list);

} // namespace irloom
