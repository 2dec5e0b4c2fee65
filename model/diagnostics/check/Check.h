#pragma once

#include "model/core/Snapshot.h"
#include "model/diagnostics/Diagnostic.h"

#include <vector>

namespace irloom {

/// What is invalid, unfinished or bound to go wrong. Each problem is tied to its subject, and has no location yet.
std::vector<Diagnostic> checkModule(const Snapshot& snapshot);

/// The same for one function. Every problem's subject is that function or a part of it.
std::vector<Diagnostic> checkFunction(const Snapshot& snapshot, llvm::Function& function);

} // namespace irloom
