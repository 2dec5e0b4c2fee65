#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>
#include <vector>

namespace irloom {

/// The candidates that `word` may be a slip for, best first. There are at most three.
std::vector<std::string> nearNames(llvm::StringRef word, const std::vector<std::string>& candidates);

} // namespace irloom
