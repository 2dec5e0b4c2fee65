#pragma once

#include <llvm/IR/GlobalValue.h>
#include <llvm/Support/Error.h>

#include <vector>

namespace irloom {

/// The handles of the libraries that programs are linked with: those of `clang++ -latomic`, and not the worker's own.
const std::vector<void*>& programLibraries();

/// Loads one more, and so runs its constructors. Only for the worker.
llvm::Expected<void*> addProgramLibrary(const std::string& path);
bool isInProgramLibraries(llvm::StringRef symbol);

/// Whether this is a program's own `malloc`, `operator new` or the like, which its libraries then use too.
bool replacesAllocator(const llvm::GlobalValue& global);

} // namespace irloom
