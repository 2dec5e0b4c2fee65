#pragma once

#include <llvm/Support/Error.h>

#include <string>
#include <vector>

namespace irloom::host {

/// Handles of the C and C++ libraries, which it loads. Only wide atomics need libatomic, so that may be absent.
std::vector<void*> loadStandardLibraries();
/// The files of the C library and of its maths.
std::vector<std::string> standardLibraryFiles();
/// What is linked into each program, and is not in the shared C library, by name.
std::vector<std::pair<const char*, void*>> unsharedFunctions();

bool isLoaded(const std::string& path);
/// Its symbols become visible to all others.
llvm::Expected<void*> loadLibrary(const std::string& path);
bool defines(void* library, const std::string& symbol);

} // namespace irloom::host
