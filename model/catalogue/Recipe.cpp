#include "model/catalogue/Recipe.h"

#include "model/core/Marks.h"

#include <llvm/IR/CFG.h>

namespace irloom {

llvm::Constant* convertedLiteral(const llvm::Value* value, llvm::Type* type) {
    if (const auto* integer = llvm::dyn_cast<llvm::ConstantInt>(value); integer && type->isIntOrIntVectorTy()) {
        const unsigned bits = type->getScalarSizeInBits();
        const llvm::APInt number = integer->getValue().zextOrTrunc(std::max(2U, integer->getBitWidth()));
        return number.isSignedIntN(bits) || number.isIntN(bits) ? llvm::ConstantInt::get(type, number.sextOrTrunc(bits))
                                                                : nullptr;
    }
    if (const auto* real = llvm::dyn_cast<llvm::ConstantFP>(value); real && type->isFPOrFPVectorTy()) {
        llvm::APFloat number = real->getValue();
        bool isInexact = false;
        number.convert(type->getScalarType()->getFltSemantics(), llvm::APFloat::rmNearestTiesToEven, &isInexact);
        return llvm::ConstantFP::get(type, number);
    }
    return nullptr;
}

llvm::Value* Recipe::hole(llvm::Type* type) {
    // These two have no poison.
    if (type->isMetadataTy())
        return llvm::MetadataAsValue::get(context(), llvm::MDNode::get(context(), {}));
    if (type->isTokenTy())
        return llvm::ConstantTokenNone::get(context());
    marksHoles = true;
    return llvm::PoisonValue::get(type);
}

void Recipe::retype(unsigned operand, llvm::Type* type) {
    if (isHole(operand))
        operands[operand] = hole(type);
    else if (llvm::Constant* literal = convertedLiteral(operands[operand], type))
        operands[operand] = literal;
}

Recipe recipeOf(const llvm::Instruction& instruction) {
    return {const_cast<llvm::Function*>(instruction.getFunction()), formOf(instruction), operandsOf(instruction),
            blocksOf(instruction), hasHoles(instruction)};
}

std::vector<llvm::Value*> operandsOf(const llvm::Instruction& instruction) {
    std::vector<llvm::Value*> operands;
    if (const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction)) {
        operands.push_back(call->getCalledOperand());
        llvm::append_range(operands, call->data_ops());
    } else if (const auto* pad = llvm::dyn_cast<llvm::FuncletPadInst>(&instruction)) {
        operands.push_back(pad->getParentPad());
        llvm::append_range(operands, pad->arg_operands());
    } else if (const auto* dispatch = llvm::dyn_cast<llvm::SwitchInst>(&instruction)) {
        operands.push_back(dispatch->getCondition());
        for (const auto& each : const_cast<llvm::SwitchInst*>(dispatch)->cases())
            operands.push_back(each.getCaseValue());
    } else {
        llvm::copy_if(instruction.operands(), std::back_inserter(operands),
                      [](const llvm::Value* operand) { return !llvm::isa<llvm::BasicBlock>(operand); });
    }
    return operands;
}

std::vector<llvm::BasicBlock*> blocksOf(const llvm::Instruction& instruction) {
    if (const auto* phi = llvm::dyn_cast<llvm::PHINode>(&instruction))
        return {phi->block_begin(), phi->block_end()};
    std::vector<llvm::BasicBlock*> blocks;
    if (instruction.isTerminator())
        llvm::append_range(blocks, llvm::successors(const_cast<llvm::Instruction*>(&instruction)));
    return blocks;
}

} // namespace irloom
