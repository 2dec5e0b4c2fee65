#pragma once

#include "model/core/Snapshot.h"

#include <llvm/Support/Error.h>

namespace irloom {

/// Short pieces of IR, as typed into a field, read into a live module's context. The module does not change.
/// They are kept small enough that LLVM's parser is safe to use outside the worker.

llvm::Expected<llvm::Type*> parseType(const Snapshot& snapshot, llvm::StringRef text);

/// Reads the type that `text` starts with, and takes it off.
llvm::Expected<llvm::Type*> takeType(const Snapshot& snapshot, llvm::StringRef& text);

/// A constant without its type. Integers must fit, and floats are rounded.
llvm::Expected<llvm::Constant*> parseConstant(const Snapshot& snapshot, llvm::Type* type, llvm::StringRef text);

} // namespace irloom
