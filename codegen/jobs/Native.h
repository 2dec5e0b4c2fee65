#pragma once

#include "codegen/jobs/Protocol.h"
#include "codegen/jobs/WorkerFailure.h"

#include <llvm/Support/CodeGen.h>

namespace irloom {

struct NativeOptions {
    /// As `targetNamed` takes it. Empty for the module's own, or else this machine's.
    std::string target;
    /// That of the code generator alone: the IR is compiled as it stands.
    llvm::CodeGenOptLevel level = llvm::CodeGenOptLevel::Default;
    friend bool operator==(const NativeOptions&, const NativeOptions&) = default;
    friend auto fieldsOf(NativeOptions& self) { return std::tie(self.target, self.level); }
};

/// Leaves time to read and compile that much input.
Limits limitsForCompiling(std::size_t bytes);

/// What to tell the user when a worker did not survive compiling.
std::string notCompiled(const WorkerFailure& failure);

} // namespace irloom
