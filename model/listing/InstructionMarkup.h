#pragma once

#include "model/core/Names.h"
#include "model/core/Snapshot.h"
#include "model/listing/Markup.h"

namespace irloom {

/// Ties the tokens of a printed instruction to its result, operands and successors, and hides irloom's marks.
std::vector<MarkedToken> markUpInstruction(const Snapshot& snapshot, const LocalNames& names,
                                           const llvm::Instruction& instruction, llvm::StringRef printed);

} // namespace irloom
