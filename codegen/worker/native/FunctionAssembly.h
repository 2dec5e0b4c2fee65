#pragma once

#include "codegen/jobs/AssemblyJob.h"
#include "codegen/worker/native/NativeCode.h"

#include <optional>

namespace llvm {
class Function;
}

namespace irloom {

/// Spoils the module, whose other functions need not be valid. Only for the worker.
llvm::Expected<FunctionAssembly> assembleFunction(const Snapshot& snapshot, const SourceMap& map,
                                                  llvm::Function& function, const NativeOptions& options);

} // namespace irloom
