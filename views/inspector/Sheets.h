#pragma once

#include "views/inspector/Sheet.h"

namespace irloom {

void fillForInstruction(Sheet& sheet, const llvm::Instruction& instruction);
void fillForBlock(Sheet& sheet, const llvm::BasicBlock& block);
void fillForArgument(Sheet& sheet, const llvm::Argument& argument);
void fillForFunction(Sheet& sheet, const llvm::Function& function);
void fillForGlobal(Sheet& sheet, const llvm::GlobalValue& global);

/// Rows that several sheets have.
void addName(Sheet& sheet, const llvm::Value& value);
void addUsers(Sheet& sheet, const QString& label, const llvm::Value& value);

} // namespace irloom
