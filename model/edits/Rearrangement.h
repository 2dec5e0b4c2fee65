#pragma once

#include "model/edits/FunctionEdits.h"

namespace irloom {

/// If `signature` only reorders or drops parameters of a definition, refuses unless every caller can follow.
llvm::Error checkRearrangement(const llvm::Function& function, const Signature& signature);

} // namespace irloom
