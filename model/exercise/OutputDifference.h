#pragma once

#include <llvm/ADT/StringRef.h>

#include <optional>
#include <string>

namespace irloom {

/// A sentence or two on the first line that differs, in UTF-8 and on one line. What the eye would miss is spelled out,
/// and a long line is cut to the part around the difference. Nothing if the two are equal.
std::optional<std::string> outputDifference(llvm::StringRef expected, llvm::StringRef printed);

} // namespace irloom
