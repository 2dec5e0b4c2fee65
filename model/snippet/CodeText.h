#pragma once

#include "model/core/Snapshot.h"

namespace irloom {

/// The definitions of the named structs among these types and among their parts, a line each.
std::string definitionsOf(llvm::ArrayRef<llvm::Type*> used);

/// Instructions, blocks and functions as IR that stands by itself: with comments and with the types and globals that
/// they use, with attribute groups written out, and without metadata.
std::string clipboardText(const Snapshot& snapshot, llvm::ArrayRef<ValueId> values);

/// One instruction in the same way, on one line, with `?` for each hole.
std::string editableLine(const Snapshot& snapshot, InstructionId instruction);

} // namespace irloom
