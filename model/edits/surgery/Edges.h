#pragma once

#include "model/journal/Transaction.h"

namespace irloom {

/// Whether the terminator can do without this successor, if need be by becoming a simpler one.
bool isOptionalEdge(const llvm::Instruction& terminator, unsigned successor);

/// Takes an edge away. One that is not optional is led to a new open block instead.
void removeEdge(Transaction& transaction, llvm::BasicBlock& from, unsigned successor);

/// Leads an edge through `via`, which then ends in a br to the edge's old target. The phis there keep their values.
void routeThrough(Transaction& transaction, llvm::BasicBlock& from, unsigned successor, llvm::BasicBlock& via);

/// For when `source` has taken over the terminator of `former`: the phis that it leads to name it instead.
void renameSource(Transaction& transaction, const llvm::BasicBlock& former, llvm::BasicBlock& source);

} // namespace irloom
