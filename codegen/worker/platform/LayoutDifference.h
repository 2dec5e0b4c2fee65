#pragma once

#include <llvm/IR/Module.h>

#include <optional>
#include <string>

namespace irloom {

struct LayoutDifference {
    /// A clause, such as "{ ptr, i32 } takes 8 bytes there and 16 here".
    std::string cause;
    const llvm::Value* culprit = nullptr;
};

/// The first thing in a module that could mean something else under another layout than its own. It errs on the side
/// of finding one. `ownName` and `otherName` say where each layout holds, as in "on wasm32" and "here".
std::optional<LayoutDifference> layoutDifference(const llvm::Module& module, const llvm::DataLayout& other,
                                                 llvm::StringRef ownName, llvm::StringRef otherName);

} // namespace irloom
