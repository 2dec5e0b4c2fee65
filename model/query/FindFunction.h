#pragma once

#include <llvm/IR/Module.h>

namespace irloom {

/// The function with a body that a user names, with or without its `@`. `verb` is what they want to do with it.
llvm::Expected<llvm::Function*> findDefinition(llvm::Module& module, llvm::StringRef spelled, llvm::StringRef verb);

} // namespace irloom
