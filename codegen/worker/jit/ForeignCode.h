#pragma once

#include "codegen/worker/platform/Abi.h"
#include "codegen/worker/platform/LayoutDifference.h"

namespace irloom {

/// Why a module for another machine would not mean the same if it were compiled for this one, or nothing.
std::optional<LayoutDifference> obstacleToCompiling(const llvm::Module& module);

/// Has a module with no such obstacle keep its own `va_list` and formats on this machine. One process does so once.
void adaptForeignCode(llvm::Module& module);

/// The adapted module calls this under `hostFormatName`. The result lasts until the thread's next call.
const char* formatForHost(const char* format, FormatKind use);
inline constexpr llvm::StringLiteral hostFormatName = "irloom.format";

} // namespace irloom
