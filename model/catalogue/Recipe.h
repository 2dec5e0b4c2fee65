#pragma once

#include "model/catalogue/Form.h"

#include <llvm/IR/Constants.h>

namespace irloom {

/// An instruction taken apart. To change one, an edit alters its recipe, has the catalogue check it, and builds anew.
struct Recipe {
    /// The function that it is for.
    llvm::Function* host = nullptr;
    Form form;
    /// In printed order, labels aside: a call's callee is first, and a switch's case values follow its condition.
    std::vector<llvm::Value*> operands;
    /// The successors in LLVM's order, or the block of each phi entry. A null successor asks for a new block.
    std::vector<llvm::BasicBlock*> blocks;
    /// Whether its `poison` operands are holes.
    bool marksHoles = false;

    llvm::LLVMContext& context() const { return host->getContext(); }
    llvm::Type* typeOf(unsigned operand) const { return operands[operand]->getType(); }
    bool isHole(unsigned operand) const { return marksHoles && llvm::isa<llvm::PoisonValue>(operands[operand]); }
    /// A value to store in `operands`.
    llvm::Value* hole(llvm::Type* type);
    /// Gives the operand another type if it is a hole, or a literal that the type can hold.
    void retype(unsigned operand, llvm::Type* type);
};

/// The same number in another type. Null if `value` is no number, or the type cannot hold it.
llvm::Constant* convertedLiteral(const llvm::Value* value, llvm::Type* type);

Recipe recipeOf(const llvm::Instruction& instruction);
std::vector<llvm::Value*> operandsOf(const llvm::Instruction& instruction);
std::vector<llvm::BasicBlock*> blocksOf(const llvm::Instruction& instruction);

} // namespace irloom
