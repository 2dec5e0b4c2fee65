#pragma once

#include <llvm/Support/Error.h>
#include <llvm/TargetParser/Triple.h>

#include <string>
#include <vector>

namespace llvm {
class Target;
} // namespace llvm

namespace irloom {

/// Ready to make a machine that generates code. Null if LLVM has none for the triple.
const llvm::Target* backEndFor(const llvm::Triple& triple);

/// The triple that a user means by `name`, which may be an architecture alone. LLVM must have a back end for it.
llvm::Expected<llvm::Triple> targetNamed(llvm::StringRef name);

/// The triples of the usual platforms, and then the name of every back end.
std::vector<std::string> suggestedTargets();

} // namespace irloom
