#include "codegen/worker/step/machine/Unwinding.h"
#include "codegen/worker/step/ops/Families.h"

#include <llvm/IR/IntrinsicInst.h>

namespace irloom::step {

namespace {

const Op* land(Machine& machine, const Op& op, Cell* cells) {
    std::ranges::copy(machine.state().landing, cells + op.result);
    return op.next();
}

const Op* resume(Machine& machine, const Op& op, Cell* cells) {
    if (cells[op.a].taint)
        misuse(cells[op.a].taint.usedAt(machine.now()), "the exception to resume");
    const std::vector<Flight>& flights = machine.state().flights;
    const auto found =
        llvm::find_if(flights, [&](const Flight& each) { return each.exception.address == cells[op.a].bits; });
    if (found == flights.end())
        unsupported("a resume of an exception that is not on its way to a catch clause");
    return unwind(machine, *found);
}

const Op* typeId(Machine& machine, const Op& op, Cell* cells) {
    cells[op.result] = {selectorFor(machine.memory(), Execution(machine, op, cells).pointer(0))};
    return op.next();
}

/// An exception and a selector.
bool isUsualPair(const llvm::Type& type) {
    return type.isStructTy() && type.getStructNumElements() == 2 && type.getStructElementType(0)->isPointerTy() &&
           type.getStructElementType(1)->isIntegerTy(32);
}

} // namespace

void decodeUnwinding(Op&, Detail& detail) {
    const llvm::Instruction& instruction = *detail.instruction;
    const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
    if (llvm::isa<llvm::LandingPadInst>(instruction) && isUsualPair(*instruction.getType()))
        detail.general = land;
    else if (llvm::isa<llvm::ResumeInst>(instruction) && isUsualPair(*instruction.getOperand(0)->getType()))
        detail.general = resume;
    else if (call && call->getIntrinsicID() == llvm::Intrinsic::eh_typeid_for)
        detail.general = typeId;
}

} // namespace irloom::step
