#pragma once

#include <llvm/Support/Error.h>

#include <string>
#include <vector>

namespace irloom {

/// Sets LLVM's options for the rest of the process, and those of the plugins that are loaded. It refuses one that is
/// unknown, or that would load code or name a program to run.
llvm::Error setOptions(const std::vector<std::string>& options);

} // namespace irloom
