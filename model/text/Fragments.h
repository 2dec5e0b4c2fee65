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

/// The attributes of a function or a call; or, given its `type`, those of a parameter or a result.
llvm::Expected<llvm::AttributeSet> parseAttributes(const Snapshot& snapshot, llvm::StringRef text,
                                                   llvm::Type* type = nullptr);

/// A power of two, or nothing for no text.
llvm::Expected<llvm::MaybeAlign> parseAlignment(llvm::StringRef text);

/// Numbers between commas or spaces. `poison` is -1, as in a shuffle's mask.
llvm::Expected<std::vector<int>> parseIndices(llvm::StringRef text);

} // namespace irloom
