#pragma once

#include <llvm/ADT/ArrayRef.h>

#include <optional>
#include <vector>

namespace irloom {

/// Which entries belong to a longest rising run, not counting those with no value: the things that kept their order.
std::vector<bool> longestRise(llvm::ArrayRef<std::optional<std::size_t>> values);

} // namespace irloom
