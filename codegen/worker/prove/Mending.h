#pragma once

#include "codegen/worker/prove/Prover.h"

namespace irloom::prove {

/// The single changes to the target after which it is proved. Each is made to its module for a moment, and taken back.
/// `positionOf` is asked only about the target's own instructions.
std::vector<Mend> findMends(const Request& request,
                            llvm::function_ref<TextPosition(const llvm::Instruction&)> positionOf);

} // namespace irloom::prove
