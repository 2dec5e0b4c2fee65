#pragma once

#include <llvm/IR/Module.h>

namespace irloom {

/// The function with a body that a user names, with or without its `@`, or as its source did, where a unique tail of
/// the name will do. `verb` is what they want to do with it.
llvm::Expected<llvm::Function*> findDefinition(llvm::Module& module, llvm::StringRef spelled, llvm::StringRef verb);

/// Whether this is a `main` whose parameters stand for a command line: none, or `argc`, `argv` and perhaps `envp`.
bool takesCommandLine(const llvm::Function& function);

} // namespace irloom
