#pragma once

#include "model/core/Snapshot.h"

namespace irloom {

/// These read a compiled module's debug info, and know only its main source file.

/// The line that an instruction, a block or a function came from, or 0.
unsigned sourceLineOf(const llvm::Value& value);

/// The instructions of one function that came from the line, `preferred` if that has any; or else the function that
/// starts there.
std::vector<ValueId> valuesFromLine(const Snapshot& snapshot, unsigned line, FunctionId preferred);

} // namespace irloom
