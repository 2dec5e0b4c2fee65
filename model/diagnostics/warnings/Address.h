#pragma once

#include <llvm/IR/DataLayout.h>
#include <llvm/IR/Value.h>

#include <optional>

namespace irloom {

/// Where a pointer points, as far as its getelementptrs tell.
struct Address {
    /// What they start from. Never null.
    const llvm::Value* object = nullptr;
    /// In bytes, if every index is a constant.
    std::optional<std::int64_t> offset;
};

/// Looks back a few steps only, so a ring of getelementptrs does no harm.
Address addressOf(const llvm::Value& pointer, const llvm::DataLayout& layout);

/// What an alloca of one value or a global variable holds; otherwise null.
llvm::Type* contentTypeOf(const llvm::Value& object);
/// The bytes of an alloca or a global variable, unless only the linker or a run can tell.
std::optional<std::int64_t> sizeOf(const llvm::Value& object, const llvm::DataLayout& layout);

} // namespace irloom
