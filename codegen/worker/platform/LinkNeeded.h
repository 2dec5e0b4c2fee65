#pragma once

#include "model/core/Snapshot.h"

#include <llvm/Support/Error.h>

namespace irloom {

/// Parses IR for the machine of `program`. In the text, `size_t` stands for the integer as wide as a pointer.
llvm::Expected<std::unique_ptr<llvm::Module>> parsePrelude(llvm::StringRef text, const llvm::Module& program);

/// Brings in, as internal, what the module declares and `library` defines, and whatever that needs in turn.
llvm::Error linkNeeded(Snapshot& snapshot, std::unique_ptr<llvm::Module> library);

} // namespace irloom
