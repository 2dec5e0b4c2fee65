#include "codegen/worker/prove/Mending.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

namespace irloom::prove {

namespace {

constexpr std::size_t mostTries = 24;

bool isProvedWithoutFlags(const Request& request, llvm::Instruction& instruction) {
    const std::unique_ptr<llvm::Instruction, llvm::ValueDeleter> original(instruction.clone());
    instruction.dropPoisonGeneratingFlags();
    const bool isProved = decide(request).verdict == ProofVerdict::Proved;
    instruction.copyIRFlags(original.get());
    return isProved;
}

bool isProvedWithFreeze(const Request& request, llvm::Use& use) {
    llvm::Value* operand = use.get();
    auto* frozen = new llvm::FreezeInst(operand, "", llvm::cast<llvm::Instruction>(use.getUser())->getIterator());
    use.set(frozen);
    const bool isProved = decide(request).verdict == ProofVerdict::Proved;
    use.set(operand);
    frozen->eraseFromParent();
    return isProved;
}

bool mayNeedFreeze(const llvm::Use& use) {
    return llvm::isa<llvm::Argument, llvm::Instruction>(use.get()) && use->getType()->isSingleValueType() &&
           !use->getType()->isPtrOrPtrVectorTy() && !llvm::isa<llvm::PHINode, llvm::FreezeInst>(use.getUser()) &&
           !llvm::isGuaranteedNotToBePoison(use.get());
}

} // namespace

std::vector<Mend> findMends(const Request& request,
                            llvm::function_ref<TextPosition(const llvm::Instruction&)> positionOf) {
    Request quick = request;
    quick.budget /= mostTries / 2;
    std::vector<Mend> mends;
    std::size_t tries = 0;
    const auto instructions =
        llvm::to_vector(llvm::make_pointer_range(llvm::instructions(const_cast<llvm::Function&>(request.target))));
    for (llvm::Instruction* instruction : instructions) {
        if (instruction->hasPoisonGeneratingFlags() && ++tries <= mostTries &&
            isProvedWithoutFlags(quick, *instruction))
            mends.push_back({Mend::Kind::DropFlags, positionOf(*instruction)});
    }
    for (llvm::Instruction* instruction : instructions) {
        for (llvm::Use& use : instruction->operands()) {
            if (mayNeedFreeze(use) && ++tries <= mostTries && isProvedWithFreeze(quick, use))
                mends.push_back({Mend::Kind::FreezeOperand, positionOf(*instruction), use.getOperandNo()});
        }
    }
    return mends;
}

} // namespace irloom::prove
