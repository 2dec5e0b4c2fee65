#pragma once

#include "model/catalogue/Recipe.h"

#include <llvm/Support/Error.h>

namespace irloom {

/// Whether wiring `value` to that operand would put an address where a store or an atomic takes what it writes.
bool isMisplacedAddress(const Recipe& recipe, unsigned operand, const llvm::Value& value);

/// Refuses a wire that would change how much a store or an atomic writes, once that has been settled. Such an
/// instruction has no users to object.
llvm::Error checkWrittenType(const Recipe& recipe, unsigned operand, const llvm::Value& value);

} // namespace irloom
