#pragma once

#include "codegen/client/Grader.h"

namespace irloom {

/// The `results.json` of one submission. Only the tests that are marked as hidden say anything of hidden goals.
std::string gradescopeResults(llvm::ArrayRef<Check> checks);

} // namespace irloom
