#pragma once

#include "model/snippet/Wrapping.h"

#include <llvm/Support/Error.h>
#include <llvm/Support/SourceMgr.h>

namespace irloom {

/// Explains the parser's error in `parsed`, the wrapping's text as it was parsed, in terms of the snippet itself.
llvm::Error explainInSnippet(const llvm::SMDiagnostic& error, const std::string& parsed, const Wrapping& wrapping,
                             const llvm::Function* host);

} // namespace irloom
