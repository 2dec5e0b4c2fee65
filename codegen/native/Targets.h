#pragma once

#include <llvm/Support/Error.h>
#include <llvm/TargetParser/Triple.h>

#include <string>
#include <vector>

namespace irloom {

/// The triple that a user means by `name`, which may be an architecture alone. LLVM must have a back end for it.
llvm::Expected<llvm::Triple> targetNamed(llvm::StringRef name);

/// The triples of the usual platforms, and then the name of every back end.
std::vector<std::string> suggestedTargets();

} // namespace irloom
