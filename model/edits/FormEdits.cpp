#include "model/edits/FormEdits.h"

#include "model/catalogue/Catalogue.h"
#include "model/core/Refusal.h"
#include "model/edits/surgery/Plans.h"

namespace irloom {

namespace {

llvm::Expected<RebuildPlan> plan(const Snapshot& snapshot, const SetForm& edit) {
    return planRebuild(snapshot, edit.instruction, [&](Recipe& recipe) {
        recipe.form = edit.form;
        return llvm::Error::success();
    });
}

llvm::Expected<RebuildPlan> plan(const Snapshot& snapshot, const ChangeOpcode& edit) {
    return planRebuild(snapshot, edit.instruction, [&](Recipe& recipe) -> llvm::Error {
        const auto from = static_cast<unsigned>(std::exchange(recipe.form.opcode, edit.opcode));
        const auto to = static_cast<unsigned>(edit.opcode);
        using llvm::Instruction;
        if (from != to && ((Instruction::isBinaryOp(from) && Instruction::isBinaryOp(to)) ||
                           (Instruction::isCast(from) && Instruction::isCast(to))))
            return llvm::Error::success();
        return refuse("Only another opcode with the same operands can take the place of {0}.",
                      Instruction::getOpcodeName(from));
    });
}

} // namespace

llvm::Error SetForm::check(const Snapshot& snapshot) const {
    return plan(snapshot, *this).takeError();
}

llvm::Expected<ValueId> SetForm::perform(Transaction& transaction) const {
    return carryOut(transaction, plan(transaction.snapshot(), *this));
}

llvm::Error ChangeOpcode::check(const Snapshot& snapshot) const {
    return plan(snapshot, *this).takeError();
}

llvm::Expected<ValueId> ChangeOpcode::perform(Transaction& transaction) const {
    return carryOut(transaction, plan(transaction.snapshot(), *this));
}

std::vector<Opcode> otherOpcodesFor(const Snapshot& snapshot, InstructionId instruction) {
    std::vector<Opcode> opcodes;
    if (!llvm::isa_and_present<llvm::BinaryOperator, llvm::CastInst>(snapshot.find(instruction)))
        return opcodes;
    for (const OpcodeInfo& info : catalogue())
        if (!llvm::errorToBool(ChangeOpcode{instruction, info.opcode}.check(snapshot)))
            opcodes.push_back(info.opcode);
    return opcodes;
}

} // namespace irloom
