#pragma once

#include "model/listing/Listing.h"
#include "model/text/Scanner.h"

#include <llvm/ADT/ArrayRef.h>

namespace irloom {

/// The colour of `tokens[index]`, as far as its neighbours tell.
TokenKind kindOf(llvm::ArrayRef<Token> tokens, std::size_t index);

} // namespace irloom
