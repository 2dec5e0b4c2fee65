#include "model/core/Marks.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>

namespace irloom {

namespace {

bool carries(const llvm::Instruction& instruction, llvm::StringRef mark) {
    return instruction.hasMetadataOtherThanDebugLoc() && instruction.getMetadata(mark);
}

} // namespace

bool isOpenEnd(const llvm::Instruction& instruction) {
    return llvm::isa<llvm::UnreachableInst>(instruction) && carries(instruction, openMark);
}

bool isOpen(const llvm::BasicBlock& block) {
    return !block.empty() && isOpenEnd(block.back());
}

bool hasHoles(const llvm::Instruction& instruction) {
    return carries(instruction, holeMark) &&
           llvm::any_of(instruction.operand_values(), llvm::IsaPred<llvm::PoisonValue>);
}

bool isHole(const llvm::Instruction& user, const llvm::Value* operand) {
    return llvm::isa<llvm::PoisonValue>(operand) && carries(user, holeMark);
}

llvm::MDNode* markNode(llvm::LLVMContext& context) {
    return llvm::MDNode::get(context, {});
}

} // namespace irloom
