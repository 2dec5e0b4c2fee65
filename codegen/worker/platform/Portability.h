#pragma once

#include "codegen/worker/platform/Abi.h"

#include <llvm/IR/InstrTypes.h>

namespace irloom {

/// Whether this symbol of the C or C++ library means the same under `abi` as on this machine.
bool isPortable(llvm::StringRef name, const Abi& abi);
bool hasLongDouble(const llvm::Module& module);

/// One of the families of `printf` and `scanf`.
struct FormatFunction {
    FormatKind use = FormatKind::Print;
    bool takesList = false;

    static std::optional<FormatFunction> of(const llvm::Function& function);
    /// The format is the last fixed argument, but for a list. Nothing for a call that cannot be one of this function.
    std::optional<unsigned> formatOf(const llvm::CallBase& call) const;
};

/// A clause on why the module could do something else on the `other` machine than on its own, or nothing.
/// `program` is all the modules that are linked.
std::optional<std::string> obstacleToJoining(const llvm::Module& module, const Abi& other,
                                             llvm::ArrayRef<const llvm::Module*> program);

} // namespace irloom
