#pragma once

#include "model/diagnostics/rules/Inspection.h"

#include <llvm/IR/Instructions.h>

namespace irloom {

/// Warns of what verifies and still goes wrong, in time linear in the function's size.
void addWarnings(Inspection& inspection);

/// That a direct call agrees with its callee.
void checkCall(Inspection& inspection, const llvm::CallBase& call, const llvm::Function& callee);
/// The strings and formats that a function of the C library is given.
void checkLibraryCall(Inspection& inspection, const llvm::CallBase& call, const llvm::Function& callee);
/// That what an instruction reads or writes is within its object, and that what it writes is not constant.
void checkAccesses(Inspection& inspection, const llvm::Instruction& instruction);

} // namespace irloom
