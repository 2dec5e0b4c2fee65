#pragma once

#include "model/exercise/Goal.h"

#include <llvm/ADT/ArrayRef.h>

namespace irloom {

// These take the text of a module that parses, and keep the bytes of all that they leave. Names have their sigils.

/// Without debug info, whose names and sources tell of code that is gone.
std::string withoutDebugInfo(llvm::StringRef text);

/// Without the `globals` and their comments, nor the metadata, attributes, comdats and types that only they used, but
/// for the types that `spared` mentions. Directives stay. It refuses if other code uses one of the globals.
llvm::Expected<std::string> withoutGlobals(llvm::StringRef text, llvm::ArrayRef<std::string> globals,
                                           llvm::StringRef spared);

/// Without hidden goals, `refines`, the comments directly above those, and the goals, places and comments that name one
/// of the `globals`.
std::string withoutSecretLines(llvm::StringRef text, llvm::ArrayRef<std::string> globals);

} // namespace irloom
