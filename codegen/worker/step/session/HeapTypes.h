#pragma once

#include <llvm/IR/DataLayout.h>
#include <llvm/IR/Value.h>

namespace irloom::step {

/// The heap has no types. This is the one by which the code steps through, or else reads, what an allocating call
/// gives, if a block of `size` bytes holds a whole number of those. Otherwise null.
llvm::Type* typeOfBlocksFrom(const llvm::Value& call, std::uint64_t size, const llvm::DataLayout& layout);

} // namespace irloom::step
