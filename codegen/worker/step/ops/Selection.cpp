#include "codegen/worker/step/ops/Families.h"

#include <llvm/IR/Operator.h>

// The instructions that pick and rearrange values: select, freeze, and those on vectors and aggregates.
namespace irloom::step {

namespace {

void taintAll(llvm::Type& type, Cell* value, Taint taint) {
    forEachScalar(type, value, [&](Cell* cells, const llvm::Type& scalar) {
        writeLane(cells, Lane::tainted(laneWidth(scalar), taint));
    });
}

void applyFastMath(const Execution& run, const llvm::Instruction& select) {
    if (!llvm::isa<llvm::FPMathOperator>(select) || !select.hasPoisonGeneratingFlags())
        return;
    forEachScalar(run.resultType(), run.result(), [&](Cell* cells, const llvm::Type& scalar) {
        const llvm::APFloat number(scalar.getFltSemantics(), readLane(cells, laneWidth(scalar)).bits);
        if ((select.hasNoNaNs() && number.isNaN()) || (select.hasNoInfs() && number.isInfinity()))
            writeLane(cells, run.poison(laneWidth(scalar)));
    });
}

const Op* select(Machine& machine, const Op& op, Cell* cells) {
    const Execution run(machine, op, cells);
    llvm::Type& part = run.typeOf(0).isVectorTy() ? *run.resultType().getScalarType() : run.resultType();
    const std::size_t size = cellCount(part);
    for (unsigned index = 0; index < laneCount(run.typeOf(0)); ++index) {
        const Lane condition = run.lane(0, index);
        if (condition.taint)
            taintAll(part, run.result() + (index * size), condition.taint);
        else
            run.copy(run.cellsOf(condition.bits.isOne() ? 1 : 2) + (index * size), size, run.result() + (index * size));
    }
    applyFastMath(run, op.instruction());
    return op.next();
}

const Op* fastSelect(Machine& machine, const Op& op, Cell* cells) {
    const Cell& chosen = cells[cells[op.a].bits != 0 ? op.b : op.c];
    if (cells[op.a].taint || chosen.taint)
        return op.runGeneral(machine, cells);
    cells[op.result] = chosen;
    return op.next();
}

/// Any value may be chosen for unknown bits, and this chooses zero.
const Op* freeze(Machine&, const Op& op, Cell* cells) {
    for (std::size_t index = 0; index < op.first; ++index)
        cells[op.result + index] = {cells[op.a + index].bits};
    return op.next();
}

/// The lane that the last operand names. If it names none, the whole result is tainted.
std::optional<unsigned> chosenLane(const Execution& run, unsigned operand) {
    const Lane index = run.lane(operand);
    if (!index.taint && index.bits.ult(laneCount(run.typeOf(0))))
        return index.bits.getZExtValue();
    taintAll(run.resultType(), run.result(), index.taint ? index.taint : run.poison(1).taint);
    return std::nullopt;
}

const Op* extractElement(Machine& machine, const Op& op, Cell* cells) {
    const Execution run(machine, op, cells);
    if (const auto index = chosenLane(run, 1))
        writeLane(run.result(), run.lane(0, *index));
    return op.next();
}

const Op* insertElement(Machine& machine, const Op& op, Cell* cells) {
    const Execution run(machine, op, cells);
    if (const auto index = chosenLane(run, 2)) {
        run.copy(run.cellsOf(0), op.first, run.result());
        writeLane(run.result(), run.lane(1), *index);
    }
    return op.next();
}

const Op* shuffle(Machine& machine, const Op& op, Cell* cells) {
    const Execution run(machine, op, cells);
    const unsigned count = laneCount(run.typeOf(0));
    for (const auto [index, source] : llvm::enumerate(op.instruction<llvm::ShuffleVectorInst>().getShuffleMask()))
        writeLane(run.result(),
                  source < 0 ? run.poison(laneWidth(run.resultType())) : run.lane(source / count, source % count),
                  index);
    return op.next();
}

const Op* extractValue(Machine& machine, const Op& op, Cell* cells) {
    Execution(machine, op, cells).copy(cells + op.a + op.second, op.first, cells + op.result);
    return op.next();
}

const Op* insertValue(Machine& machine, const Op& op, Cell* cells) {
    const Execution run(machine, op, cells);
    run.copy(run.cellsOf(0), op.first, run.result());
    run.copy(run.cellsOf(1), cellCount(run.typeOf(1)), run.result() + op.second);
    return op.next();
}

std::uint64_t offsetOfPath(const llvm::Instruction& instruction, llvm::ArrayRef<unsigned> path) {
    std::uint64_t offset = 0;
    const llvm::Type* type = instruction.getOperand(0)->getType();
    for (const unsigned index : path) {
        offset += cellOffset(*type, index);
        type = type->getContainedType(type->isArrayTy() ? 0 : index);
    }
    return offset;
}

} // namespace

/// `first` is the result's cells, and `second` the offset of a field.
void decodeSelection(Op& op, Detail& detail) {
    using llvm::Instruction;
    static const llvm::DenseMap<unsigned, Handler> handlers{{Instruction::Select, select},
                                                            {Instruction::Freeze, freeze},
                                                            {Instruction::ExtractElement, extractElement},
                                                            {Instruction::InsertElement, insertElement},
                                                            {Instruction::ShuffleVector, shuffle},
                                                            {Instruction::ExtractValue, extractValue},
                                                            {Instruction::InsertValue, insertValue}};
    const Instruction& instruction = *detail.instruction;
    if (!(detail.general = handlers.lookup(instruction.getOpcode())))
        return;
    op.first = cellCount(*instruction.getType());
    if (const auto* extract = llvm::dyn_cast<llvm::ExtractValueInst>(&instruction))
        op.second = offsetOfPath(instruction, extract->getIndices());
    if (const auto* insert = llvm::dyn_cast<llvm::InsertValueInst>(&instruction))
        op.second = offsetOfPath(instruction, insert->getIndices());
    if (llvm::isa<llvm::SelectInst>(instruction) && op.first == 1 && !instruction.hasPoisonGeneratingFlags())
        op.run = fastSelect;
}

} // namespace irloom::step
