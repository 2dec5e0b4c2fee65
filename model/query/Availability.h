#pragma once

#include <llvm/IR/Instruction.h>

#include <vector>

namespace irloom {

/// The instruction above which an operand must have been computed: its user, or for a phi the end of the entry's block.
llvm::Instruction& pointOfUse(llvm::Instruction& user, unsigned operand);

/// The results that are computed whenever control gets to `point`, the nearest first. In a block that nothing reaches
/// yet, dominance says nothing, so all results of other blocks count.
std::vector<llvm::Value*> availableResults(llvm::Instruction& point);

} // namespace irloom
