#pragma once

#include "codegen/worker/step/machine/Memory.h"

#include <llvm/IR/DataLayout.h>

namespace irloom::step {

/// Values of any type, between cells and bytes that `Memory::access` has allowed. Storing an aggregate leaves its
/// padding uninitialised.
void load(const Memory& memory, const Object& owner, const llvm::DataLayout& layout, llvm::Type& type, Address address,
          Cell* value, Moment now);
void store(Memory& memory, const Object& owner, const llvm::DataLayout& layout, llvm::Type& type, Address address,
           const Cell* value);

/// Of a field, an element, or a lane of whole bytes.
std::uint64_t byteOffset(const llvm::DataLayout& layout, llvm::Type& whole, std::uint64_t index);

} // namespace irloom::step
