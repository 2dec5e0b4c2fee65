#pragma once

#include "model/catalogue/Recipe.h"
#include "model/journal/Transaction.h"

namespace irloom {

/// Where the number of edges from `from` to a block is no longer as in `formerSuccessors`, gives that block's phis one
/// entry for each edge. A new entry repeats the value of a parallel edge, or is a hole.
void followEdges(Transaction& transaction, llvm::BasicBlock& from, llvm::ArrayRef<llvm::BasicBlock*> formerSuccessors);

/// Gives a phi's recipe one entry for each edge into `block`, in function order, keeping the values that it can.
void matchEntries(Recipe& phi, llvm::BasicBlock& block);

/// Lets `change` alter the recipe of each phi in the block, and rebuilds those that it altered.
void changePhis(Transaction& transaction, llvm::BasicBlock& block, llvm::function_ref<void(Recipe&)> change);

/// Removes the entries whose block passes `test`.
void removeEntries(Recipe& phi, llvm::function_ref<bool(llvm::BasicBlock*)> test);

/// The value of the first entry for `from`, or a hole.
llvm::Value* incomingValue(Recipe& phi, const llvm::BasicBlock* from);

} // namespace irloom
