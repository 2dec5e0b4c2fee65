#include "codegen/worker/step/machine/Execution.h"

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
        to[index] = {from[index].bits, from[index].unknown, from[index].taint.usedAt(m_machine.now()),
                     from[index].provenance};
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

const VaList& vaListOf(const Machine& machine) {
    const Abi& abi = machine.program().abi();
    if (!abi.list)
        unsupported("the va_list of " + abi.triple.str());
    return *abi.list;
}

void startVariadic(Machine& machine, Pointer list) {
    const VaList& layout = vaListOf(machine);
    if (layout.structSize > 0) {
        machine.memory().fill(list, {}, layout.structSize);
        machine.memory().write(list, llvm::APInt(64, layout.usedRegisters));
    }
    machine.memory().writePointer(list + layout.pointerOffset, machine.state().frames.back().variadicArguments);
}

Pointer variadicCursor(Machine& machine, Pointer list) {
    return machine.memory().readPointer(list + vaListOf(machine).pointerOffset, machine.now(), "the va_list");
}

Pointer nextVariadic(Machine& machine, Pointer list, llvm::Type& type) {
    Pointer cursor = variadicCursor(machine, list);
    const Address address = vaListOf(machine).place(cursor.address, machine.layout().getTypeAllocSize(&type),
                                                    machine.layout().getABITypeAlign(&type));
    machine.memory().writePointer(list + vaListOf(machine).pointerOffset, cursor);
    return {address, cursor.provenance};
}

} // namespace irloom::step
