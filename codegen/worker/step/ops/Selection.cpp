#include "codegen/worker/step/ops/Families.h"

#include <llvm/IR/Operator.h>

// The instructions that pick and rearrange values: select, freeze, and those on vectors and aggregates.
namespace irloom::step {

namespace {

/// With an undefined condition, what both sides agree in is still known.
Lane eitherOf(const Lane& first, const Lane& second, Taint why) {
    if (first.taint.isPoison() || second.taint.isPoison())
        return first.taint.isPoison() ? first : second;
    return laneOf(knownBitsOf(first).intersectWith(knownBitsOf(second)), why);
}

const Op* checkFlagsOfPhi(Machine& machine, const Op& op, Cell* cells) {
    op.detail->resultContract.enforce(cells + op.result, machine.memory(), machine.now(), "the result");
    return op.next();
}

const Op* select(Machine& machine, const Op& op, Cell* cells) {
    const Execution run(machine, op, cells);
    llvm::Type& part = run.typeOf(0).isVectorTy() ? *run.resultType().getScalarType() : run.resultType();
    const std::size_t size = cellCount(part);
    for (unsigned index = 0; index < laneCount(run.typeOf(0)); ++index) {
        const Lane condition = run.lane(0, index);
        if (condition.taint && !condition.taint.isPoison() && part.isIntegerTy())
            writeLane(run.result(), eitherOf(run.lane(1, index), run.lane(2, index), condition.taint), index);
        else if (condition.taint)
            taintAll(part, run.result() + (index * size), condition.taint);
        else
            run.copy(run.cellsOf(condition.bits.isOne() ? 1 : 2) + (index * size), size, run.result() + (index * size));
    }
    op.detail->resultContract.enforce(run.result(), machine.memory(), machine.now(), "the result");
    return op.next();
}

const Op* fastSelect(Machine& machine, const Op& op, Cell* cells) {
    const Cell& chosen = cells[cells[op.a].bits != 0 ? op.b : op.c];
    if (cells[op.a].taint || chosen.taint)
        return op.runGeneral(machine, cells);
    cells[op.result] = chosen;
    return op.next();
}

/// Any value may be chosen for unknown bits. It is not zero, with which a program that depends on it would look right.
const Op* freeze(Machine& machine, const Op& op, Cell* cells) {
    constexpr std::uint64_t chosen = 0xA5A5'A5A5'A5A5'A5A5;
    bool hasChosen = false;
    for (std::size_t index = 0; index < op.first; ++index) {
        const Cell& given = cells[op.a + index];
        hasChosen |= given.unknown != 0;
        cells[op.result + index] = {given.bits | (given.unknown & chosen), 0, {}, given.provenance};
    }
    if (hasChosen && !machine.state().frames.back().code->isLibrary)
        machine.note(op, "This freeze was given poison or undefined bits, and the stepper chose a value for them. "
                         "Another would be as right.");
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
                                                            {Instruction::PHI, checkFlagsOfPhi},
                                                            {Instruction::ExtractElement, extractElement},
                                                            {Instruction::InsertElement, insertElement},
                                                            {Instruction::ShuffleVector, shuffle},
                                                            {Instruction::ExtractValue, extractValue},
                                                            {Instruction::InsertValue, insertValue}};
    const Instruction& instruction = *detail.instruction;
    if (!(detail.general = handlers.lookup(instruction.getOpcode())))
        return;
    op.first = cellCount(*instruction.getType());
    if (llvm::isa<llvm::FPMathOperator>(instruction))
        detail.resultContract = {{}, *instruction.getType(), instruction.getFastMathFlags()};
    if (const auto* extract = llvm::dyn_cast<llvm::ExtractValueInst>(&instruction))
        op.second = offsetOfPath(instruction, extract->getIndices());
    if (const auto* insert = llvm::dyn_cast<llvm::InsertValueInst>(&instruction))
        op.second = offsetOfPath(instruction, insert->getIndices());
    if (llvm::isa<llvm::SelectInst>(instruction) && op.first == 1 && !instruction.hasPoisonGeneratingFlags())
        op.run = fastSelect;
}

} // namespace irloom::step
