#pragma once

#include <llvm/IR/Intrinsics.h>
#include <llvm/Support/Error.h>

#include <vector>

namespace irloom {

/// Those whose names hold each word of `filter`: the ones for all targets first, and short names before long.
/// An empty filter finds a few well-known ones.
std::vector<llvm::Intrinsic::ID> searchIntrinsics(llvm::StringRef filter, std::size_t most);

/// Types that an overloaded intrinsic can be declared with, such as `i32` for `llvm.smax`. None if it is not
/// overloaded.
std::vector<llvm::Type*> usualOverloads(llvm::Intrinsic::ID id, llvm::LLVMContext& context);

/// LLVM crashes when it is asked for a declaration with the wrong kinds of type.
llvm::Error checkOverloads(llvm::Intrinsic::ID id, llvm::ArrayRef<llvm::Type*> types);

} // namespace irloom
