#pragma once

#include <string>

namespace llvm {
class DataLayout;
class Type;
} // namespace llvm

namespace irloom {

/// The value of `type` that lies at `memory`, as a result is shown: a signed decimal, `true` or `false`, the shortest
/// decimal that reads back as the same float, an address, or a list of these in IR's brackets.
std::string valueText(llvm::Type& type, const void* memory, const llvm::DataLayout& layout);

} // namespace irloom
