#pragma once

#include "codegen/worker/Protocol.h"
#include "codegen/worker/WorkerFailure.h"

#include <llvm/Support/CodeGen.h>
#include <llvm/Support/Error.h>

#include <string>
#include <vector>

namespace irloom {

class Snapshot;

struct NativeOptions {
    /// As `targetNamed` takes it. Empty for the module's own, or else this machine's.
    std::string target;
    /// That of the code generator alone: the IR is compiled as it stands.
    llvm::CodeGenOptLevel level = llvm::CodeGenOptLevel::Default;
    friend bool operator==(const NativeOptions&, const NativeOptions&) = default;
    friend auto fieldsOf(NativeOptions& self) { return std::tie(self.target, self.level); }
};

struct NativeCode {
    std::string bytes;
    /// Sentences for the user.
    std::vector<std::string> notes;
};

/// Compiles a valid module, and spoils it in doing so. The code is position independent where the target can be.
/// Only for the worker: what a target does not support can kill LLVM.
llvm::Expected<NativeCode> compileNative(const Snapshot& snapshot, const NativeOptions& options,
                                         llvm::CodeGenFileType type);

/// Leaves time to read and compile that much input.
Limits limitsForCompiling(std::size_t bytes);

/// What to tell the user when a worker did not survive compiling.
std::string notCompiled(const WorkerFailure& failure);

} // namespace irloom
