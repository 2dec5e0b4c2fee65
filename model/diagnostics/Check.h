#pragma once

#include "model/core/Snapshot.h"
#include "model/diagnostics/Diagnostic.h"

#include <vector>

namespace irloom {

/// What LLVM's verifier finds, and what is unfinished. Each problem is tied to its subject, and has no location yet.
std::vector<Diagnostic> checkModule(const Snapshot& snapshot);

/// The same for one function. Every problem's subject is that function or a part of it.
std::vector<Diagnostic> checkFunction(const Snapshot& snapshot, llvm::Function& function);

} // namespace irloom
