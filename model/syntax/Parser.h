#pragma once

#include "model/core/Snapshot.h"
#include "model/diagnostics/Diagnostic.h"

namespace llvm {
struct SlotMapping;
}

namespace irloom {

/// Fills the module of a new snapshot, or gives the first error as LLVM words it. It does not verify.
std::optional<Diagnostic> parseInto(Snapshot& snapshot, const std::string& text, llvm::SlotMapping& slots);

/// The parser's own first error, unexplained.
std::optional<Diagnostic> parserErrorOf(const std::string& text);

} // namespace irloom
