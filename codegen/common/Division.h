#pragma once

#include "model/exercise/Exercise.h"

#include <llvm/IR/Module.h>

namespace irloom {

/// The functions of an exercise that the student writes, each with its `@`: those that `solve` names, or else the
/// unfinished ones, or else the expected ones. It refuses where that cannot tell the harness from the solution.
llvm::Expected<std::vector<std::string>> studentsFunctions(llvm::Module& module, const Exercise& exercise);

} // namespace irloom
