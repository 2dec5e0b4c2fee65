#pragma once

#include "codegen/jobs/AssemblyJob.h"

#include <llvm/TargetParser/Triple.h>

namespace irloom {

/// A name for the IR block at this place, by which its code is found again.
std::string blockMark(std::size_t index);

/// The lines of a function's assembly that are worth reading, each with the block and the instruction that it came
/// from, and with `blockNames` in the place of the marks.
std::vector<AssemblyLine> readAssembly(const std::string& assembly, const llvm::Triple& target,
                                       llvm::ArrayRef<std::string> blockNames,
                                       llvm::ArrayRef<TextPosition> blockPositions);

} // namespace irloom
