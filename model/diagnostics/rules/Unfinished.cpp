#include "model/core/Marks.h"
#include "model/diagnostics/rules/Repairs.h"
#include "model/diagnostics/rules/Rules.h"
#include "model/edits/EdgeEdits.h"
#include "model/edits/InstructionEdits.h"
#include "model/edits/ValueEdits.h"

#include <llvm/IR/InstIterator.h>

namespace irloom {

namespace {

void reportOpen(Inspection& inspection, const llvm::BasicBlock& block) {
    Diagnostic& problem = inspection.warning(
        Code::UnfinishedBlock, block.back(),
        sentence("Block {0} is unfinished: it must end by saying where control goes next.", inspection.name(block)));
    const BlockId id = inspection.id(block);
    if (const llvm::BasicBlock* next = block.getNextNode())
        offer(problem, "Branch to " + inspection.name(*next), SetSuccessor{{id, 0}, inspection.id(*next)});
    offer(problem, "Branch to a new block", SetSuccessor{{id, 0}});
    offer(problem, inspection.function().getReturnType()->isVoidTy() ? "Return" : "Return a value",
          DropInstruction{paletteItem(Opcode::Ret), {id}});
    if (!block.isEntryBlock())
        offer(problem, "Delete the block", Delete{{id}});
}

void reportHoles(Inspection& inspection, llvm::Instruction& user) {
    const std::vector<llvm::Value*> operands = operandsOf(user);
    Diagnostic& problem =
        inspection.warning(Code::MissingOperand, user,
                           sentence("Choose {0} for {1}: drag a value onto the empty slot, or click it.",
                                    counted(llvm::count_if(operands, llvm::IsaPred<llvm::PoisonValue>), "operand"),
                                    inspection.describe(user)));
    if (const auto hole = llvm::find_if(operands, llvm::IsaPred<llvm::PoisonValue>); hole != operands.end()) {
        const unsigned slot = hole - operands.begin();
        problem.operand = slot;
        offerValues(inspection, problem, user, slot);
        if (llvm::Type* type = (*hole)->getType(); type->isIntegerTy() || type->isFloatingPointTy()) {
            llvm::Constant* zero = llvm::Constant::getNullValue(type);
            offer(problem, "Use " + nameOf(*zero), SetOperand{{inspection.id(user), slot}, Literal{zero}});
        }
    }
    if (!user.isTerminator() && user.use_empty())
        offer(problem, "Delete the instruction", Delete{{inspection.id(user)}});
}

} // namespace

void checkUnfinished(Inspection& inspection) {
    for (llvm::Instruction& instruction : llvm::instructions(inspection.function())) {
        if (isOpenEnd(instruction))
            reportOpen(inspection, *instruction.getParent());
        else if (hasHoles(instruction))
            reportHoles(inspection, instruction);
    }
}

} // namespace irloom
