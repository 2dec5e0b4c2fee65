#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

namespace irloom {

/// Turns what a loader would do into `llvm.global_ctors` and `llvm.global_dtors`, which both engines know: it calls
/// the functions in sections such as `.init_array`, and the resolvers of ifuncs. The module must be valid.
llvm::Error lowerStartup(llvm::Module& module);

} // namespace irloom
