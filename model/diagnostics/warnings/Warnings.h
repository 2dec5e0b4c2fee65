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
/// That a function of the C library's mathematics is called with the types that it really has.
void checkMathCall(Inspection& inspection, const llvm::CallBase& call, const llvm::Function& callee);
/// That a stream such as `stdout` is the C library's, and not a null of the module's own.
void checkLibraryVariable(Inspection& inspection, const llvm::LoadInst& load);
/// That what an instruction reads or writes is within its object, and that what it writes is not constant.
void checkAccesses(Inspection& inspection, const llvm::Instruction& instruction);

} // namespace irloom
