#pragma once

#include "model/diagnostics/rules/Inspection.h"

namespace irloom {

/// The verifier stops at a block's first fault and names no operand, so these faults are found again, all of them.
namespace complaint {
inline constexpr llvm::StringLiteral phiCount =
    "PHINode should have one entry for each predecessor of its parent basic block!";
inline constexpr llvm::StringLiteral phiConflict =
    "PHI node has multiple entries for the same basic block with different incoming values!";
inline constexpr llvm::StringLiteral phiBlocks = "PHI node entries do not match predecessors!";
inline constexpr llvm::StringLiteral phiPlace = "PHI nodes not grouped at top of basic block!";
inline constexpr llvm::StringLiteral dominance = "Instruction does not dominate all uses!";
inline constexpr llvm::StringLiteral selfReference = "Only PHI nodes may reference their own value!";
inline constexpr llvm::StringLiteral entry = "Entry block to function must not have predecessors!";
inline constexpr std::array all{phiCount, phiConflict, phiBlocks, phiPlace, dominance, selfReference, entry};
} // namespace complaint

/// None of these three finds anything in a function that verifies.
void checkPhis(Inspection& inspection);
void checkDominance(Inspection& inspection);
void checkBranches(Inspection& inspection);

/// Open blocks and holes.
void checkUnfinished(Inspection& inspection);

} // namespace irloom
