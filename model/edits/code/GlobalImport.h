#pragma once

#include "model/journal/Transaction.h"
#include "model/snippet/ParsedSnippet.h"

#include <llvm/Transforms/Utils/ValueMapper.h>

namespace irloom {

/// Maps each global of the snippet to one of the module: the one of that name if the snippet only declares it or has
/// the same initializer, and otherwise a new one. Returns the first new function with a body.
llvm::Expected<ValueId> importGlobals(Transaction& transaction, ParsedSnippet& parsed, CodeSource source,
                                      llvm::ValueToValueMapTy& mapping);

/// Moves a block whose operands are already mapped out of the snippet and into `host`, with its comments.
void importBlock(Transaction& transaction, const ParsedSnippet& parsed, llvm::BasicBlock& block, llvm::Function& host,
                 llvm::BasicBlock* before);

} // namespace irloom
