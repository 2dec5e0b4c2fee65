#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/Support/Error.h>

#include <string>

namespace irloom {

/// What the user typed, in the syntax of `opt -passes`. `O2` is short for `default<O2>`, and a plain list of passes
/// of any levels is nested. `parse` is LLVM's judgement of a pipeline.
llvm::Expected<std::string> spellPipeline(llvm::StringRef typed,
                                          llvm::function_ref<llvm::Error(llvm::StringRef)> parse);

} // namespace irloom
