#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Error.h>

#include <string>

namespace irloom {

/// The text of a document in which each of the `emptied` functions has only an open block, and is to be solved; with
/// none, `toSolve` are. It has no hidden goal, no `refines` and nothing that is withheld. Functions are named as they
/// print. The text must be safe to give to LLVM.
llvm::Expected<std::string> studentCopy(std::string text, llvm::ArrayRef<std::string> emptied,
                                        llvm::ArrayRef<std::string> toSolve);

} // namespace irloom
