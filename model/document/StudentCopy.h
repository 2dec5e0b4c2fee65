#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Error.h>

#include <string>

namespace irloom {

/// The text of a document in which each of the `emptied` functions has only an open block, and is to be solved. They
/// are named as they print. The text must be safe to give to LLVM.
llvm::Expected<std::string> studentCopy(std::string text, llvm::ArrayRef<std::string> emptied);

} // namespace irloom
