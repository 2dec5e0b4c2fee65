#pragma once

#include "model/journal/Journal.h"

#include <llvm/IR/Module.h>

namespace irloom {

/// Flips that put something into a parent, above `before` or at the end, or detach it if the parent is null.
/// What is detached holds no operands, so that nothing in the module has it as a user.

Journal::Flip placement(llvm::Instruction& instruction, llvm::BasicBlock* block, llvm::Instruction* before);
Journal::Flip placement(llvm::BasicBlock& block, llvm::Function* function, llvm::BasicBlock* before);
Journal::Flip placement(llvm::GlobalValue& global, llvm::Module* module, llvm::GlobalValue* before);
Journal::Flip placement(llvm::DbgRecord& record, llvm::Instruction* owner, llvm::DbgRecord* before);

} // namespace irloom
