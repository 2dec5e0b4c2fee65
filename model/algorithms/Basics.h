#pragma once

#include "model/algorithms/Recorder.h"
#include "model/analysis/Dominance.h"

#include <llvm/IR/Instructions.h>

namespace irloom::algorithms {

/// The reachable blocks.
std::vector<BlockIndex> reversePostorder(const FlowGraph& graph);

/// The stack slots of the entry block that are only loaded and stored, whole and not as volatile.
std::vector<llvm::AllocaInst*> variablesOf(llvm::Function& function);

/// Makes the diagram a tree with a node for each block. With `isShown`, all that is reachable is there at once.
void drawTree(Recorder& trace, const BlockTree& tree, bool isShown);
std::vector<BlockSet> childrenIn(const BlockTree& tree);

} // namespace irloom::algorithms
