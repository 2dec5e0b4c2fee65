#pragma once

#include "codegen/jobs/Protocol.h"
#include "codegen/jobs/WorkerFailure.h"

#include <llvm/Support/CodeGen.h>

#include <cstdint>

namespace irloom {

struct NativeOptions {
    /// As `targetNamed` takes it. Empty for the module's own, or else this machine's.
    std::string target;
    /// That of the code generator alone: the IR is compiled as it stands.
    llvm::CodeGenOptLevel level = llvm::CodeGenOptLevel::Default;
    friend bool operator==(const NativeOptions&, const NativeOptions&) = default;
    friend auto fieldsOf(NativeOptions& self) { return std::tie(self.target, self.level); }
};

/// The IR instruction that code came from, by its place in its function: the first is 1.
enum class IrOrigin : std::uint32_t { None };

/// Leaves time to read and compile that much input.
Limits limitsForCompiling(std::size_t bytes);

/// What to tell the user when a worker did not survive compiling.
std::string notCompiled(const WorkerFailure& failure);

} // namespace irloom
