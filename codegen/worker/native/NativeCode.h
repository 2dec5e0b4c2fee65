#pragma once

#include "codegen/jobs/Native.h"
#include "codegen/worker/native/WatchedPasses.h"

#include <llvm/Support/CodeGen.h>
#include <llvm/Support/Error.h>

#include <string>
#include <vector>

namespace irloom {

class Snapshot;

struct NativeCode {
    std::string bytes;
    /// Sentences for the user.
    std::vector<std::string> notes;
};

/// Compiles a valid module, and spoils it in doing so. The code is position independent where the target can be.
/// Only for the worker: what a target does not support can kill LLVM.
llvm::Expected<NativeCode> compileNative(const Snapshot& snapshot, const NativeOptions& options,
                                         llvm::CodeGenFileType type, const CodeWatch& watch = {});

} // namespace irloom
