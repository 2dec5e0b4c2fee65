#pragma once

#include "model/journal/Transaction.h"

namespace irloom {

/// Whether the terminator can do without this successor, if need be by becoming a simpler one.
bool isOptionalEdge(const llvm::Instruction& terminator, unsigned successor);

/// Takes an edge away. One that is not optional is led to a new open block instead.
void removeEdge(Transaction& transaction, llvm::BasicBlock& from, unsigned successor);

/// Leads an edge through `via`, which then ends in a br to the edge's old target. The phis there keep their values.
void routeThrough(Transaction& transaction, llvm::BasicBlock& from, unsigned successor, llvm::BasicBlock& via);

} // namespace irloom
