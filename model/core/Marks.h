#pragma once

#include <llvm/IR/Instruction.h>

namespace irloom {

/// On the `unreachable` that ends a block whose terminator is not chosen yet.
inline constexpr llvm::StringLiteral openMark = "irloom.open";
/// On an instruction whose `poison` operands are not chosen yet.
inline constexpr llvm::StringLiteral holeMark = "irloom.hole";

bool isOpenEnd(const llvm::Instruction& instruction);
bool isOpen(const llvm::BasicBlock& block);
bool hasHoles(const llvm::Instruction& instruction);
/// Whether `operand` of `user` is still to be chosen.
bool isHole(const llvm::Instruction& user, const llvm::Value* operand);

/// The node that both marks carry.
llvm::MDNode* markNode(llvm::LLVMContext& context);

} // namespace irloom
