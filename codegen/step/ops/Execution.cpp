#include "codegen/step/ops/Families.h"

namespace irloom::step {

Lane Execution::lane(unsigned operand, unsigned index) const {
    Lane value = readLane(cellsOf(operand), laneWidth(typeOf(operand)), typeOf(operand).isVectorTy() ? index : 0);
    value.taint = value.taint.usedAt(m_machine.now());
    return value;
}

llvm::APInt Execution::defined(unsigned operand, const char* role, unsigned index) const {
    Lane value = lane(operand, index);
    if (value.taint)
        misuse(value.taint, sentence("{0}, {1},", role, nameOf(*m_op.instruction().getOperand(operand))));
    return std::move(value.bits);
}

void Execution::copy(const Cell* from, std::size_t count, Cell* to) const {
    for (std::size_t index = 0; index < count; ++index)
        to[index] = {from[index].bits, from[index].unknown, from[index].taint.usedAt(m_machine.now())};
}

const Op* Execution::mapLanes(unsigned arity, llvm::function_ref<Computed(llvm::ArrayRef<llvm::APInt>)> compute) const {
    for (unsigned index = 0; index < laneCount(resultType()); ++index) {
        llvm::SmallVector<Lane, 3> inputs;
        for (unsigned operand = 0; operand < arity; ++operand)
            inputs.push_back(lane(operand, index));
        writeLane(result(), combine(inputs, laneWidth(resultType()), compute), index);
    }
    return m_op.next();
}

Lane Execution::combine(llvm::ArrayRef<Lane> inputs, unsigned width,
                        llvm::function_ref<Computed(llvm::ArrayRef<llvm::APInt>)> compute) const {
    Taint taint;
    llvm::SmallVector<llvm::APInt, 3> bits;
    for (const Lane& input : inputs) {
        if (!taint || (input.taint.isPoison() && !taint.isPoison()))
            taint = input.taint;
        bits.push_back(input.bits);
    }
    if (taint)
        return Lane::tainted(width, taint);
    Computed value = compute(bits);
    return value ? Lane(std::move(*value)) : poison(width);
}

} // namespace irloom::step
