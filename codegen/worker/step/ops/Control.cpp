#include "codegen/worker/step/ops/Families.h"

namespace irloom::step {

namespace {

const Op* jump(Machine& machine, const Op& op, Cell* cells) {
    return machine.take(op.detail->edges.front(), cells);
}

const Op* branch(Machine& machine, const Op& op, Cell* cells) {
    if (cells[op.a].taint)
        std::ignore = Execution(machine, op, cells).defined(0, "the condition of this branch");
    return machine.take(op.detail->edges[cells[op.a].bits != 0 ? 0 : 1], cells);
}

const Op* generalSwitch(Machine& machine, const Op& op, Cell* cells) {
    const llvm::APInt value = Execution(machine, op, cells).defined(0, "the value that this switch tests");
    const auto cases = op.instruction<llvm::SwitchInst>().cases();
    const auto found = llvm::find_if(cases, [&](const auto& each) { return each.getCaseValue()->getValue() == value; });
    return machine.take(op.detail->edges[found == cases.end() ? 0 : found->getSuccessorIndex()], cells);
}

const Op* fastSwitch(Machine& machine, const Op& op, Cell* cells) {
    if (cells[op.a].taint)
        return op.runGeneral(machine, cells);
    const auto& cases = op.detail->cases;
    const auto found = std::ranges::lower_bound(cases, std::pair(cells[op.a].bits, 0U));
    return machine.take(op.detail->edges[found != cases.end() && found->first == cells[op.a].bits ? found->second : 0],
                        cells);
}

const Op* indirectBranch(Machine& machine, const Op& op, Cell* cells) {
    const Address address = Execution(machine, op, cells).pointer(0).address;
    const Object* label = machine.memory().ownerOf({address});
    for (const Edge& edge : op.detail->edges) {
        if (label && label->base == address && label->source == op.instruction().getSuccessor(edge.successor))
            return machine.take(edge, cells);
    }
    undefinedBehaviour("this indirectbr is given an address that is none of the blocks it lists.");
}

const Op* unreachable(Machine&, const Op&, Cell*) {
    undefinedBehaviour("control reached unreachable, which promises that it never does.");
}

/// `first` says whether the function promises never to return.
const Op* giveBack(Machine& machine, const Op& op, Cell* cells) {
    State& state = machine.state();
    const Code& code = *state.frames.back().code;
    const Op* caller = state.frames.back().call;
    if (op.first != 0)
        undefinedBehaviour("{0} returns, though it is marked noreturn.", nameOf(*code.function));
    // The frame's cells outlast it until the next call, but a contract must not change a constant among them.
    llvm::SmallVector<Cell, 2> value(cells + op.a, cells + op.a + code.resultCells);
    for (Cell& cell : value) {
        if (cell.taint)
            cell.taint = cell.taint.usedAt(state.now);
        if (cell.provenance.loan != 0)
            machine.memory().promises().handBack(cell.provenance, state.frames.size(), true);
    }
    code.resultContract.enforce(value.data(), machine.memory(), state.now, "the result");
    if (!caller) {
        if (state.isInMain && state.resultIsStatus && code.function->getReturnType()->isIntegerTy() &&
            (value[0].unknown & 0xFF) != 0)
            misuse(value[0].taint, "the exit status of the program");
        if (state.isInMain)
            state.result.emplace(value.begin(), value.end());
        machine.leave();
        return machine.startNextTask();
    }
    if (caller->first != 0)
        undefinedBehaviour("{0} returns to a call that is marked noreturn.", nameOf(*code.function));
    if (caller->second != 0)
        caller->detail->resultContract.enforce(value.data(), machine.memory(), state.now, "the result");
    machine.leave();
    if (caller->second != 0)
        std::ranges::copy(value, machine.cells() + caller->result);
    return afterCall(machine, *caller, machine.cells());
}

void decodeSwitch(Op& op, Detail& detail, const llvm::SwitchInst& dispatch) {
    detail.general = generalSwitch;
    if (!isWord(*dispatch.getCondition()->getType()))
        return;
    for (const auto& each : dispatch.cases())
        detail.cases.emplace_back(each.getCaseValue()->getZExtValue(), each.getSuccessorIndex());
    std::ranges::sort(detail.cases);
    op.run = fastSwitch;
}

} // namespace

void decodeControl(Op& op, Detail& detail) {
    const llvm::Instruction& instruction = *detail.instruction;
    if (const auto* dispatch = llvm::dyn_cast<llvm::SwitchInst>(&instruction)) {
        decodeSwitch(op, detail, *dispatch);
    } else if (llvm::isa<llvm::BranchInst>(instruction)) {
        detail.general = detail.edges.size() == 1 ? jump : branch;
    } else if (llvm::isa<llvm::IndirectBrInst>(instruction)) {
        detail.general = indirectBranch;
    } else if (llvm::isa<llvm::UnreachableInst>(instruction)) {
        detail.general = unreachable;
    } else if (llvm::isa<llvm::ReturnInst>(instruction)) {
        detail.general = giveBack;
        op.first = instruction.getFunction()->doesNotReturn() ? 1 : 0;
    }
}

} // namespace irloom::step
