#pragma once

#include "model/exercise/Exercise.h"
#include "model/query/Reachable.h"

namespace irloom {

/// What students are not to see of an exercise's module: the references, what only hidden goals name, the code that
/// uses those without a visible goal needing it, and all that nothing else uses. The student writes `toSolve`. Of those
/// that are `emptied`, the helpers and the private and internal data are withheld too.
Globals withheldGlobals(llvm::Module& module, const Exercise& exercise, llvm::ArrayRef<std::string> toSolve,
                        llvm::ArrayRef<std::string> emptied);

/// Whether prose or a directive has this name, sigil and all, as a word of its own.
bool mentionsName(llvm::StringRef prose, llvm::StringRef name);

} // namespace irloom
