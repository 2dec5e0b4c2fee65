#include "codegen/step/library/Library.h"

namespace irloom::step {

llvm::APInt LibraryCall::argument(unsigned index, bool isFloat) const {
    if (index >= site().arg_size())
        undefinedBehaviour("{0} needs more than the {1} that it is given.", nameOf(m_callee),
                           counted(site().arg_size(), "argument"));
    const llvm::Type& type = *site().getArgOperand(index)->getType();
    if (isFloat ? !type.isFloatingPointTy() : !type.isIntOrPtrTy())
        undefinedBehaviour("argument {0} of {1} is {2}, where {3} is needed.", index + 1, nameOf(m_callee),
                           nameOf(type), isFloat ? "a floating-point number" : "an integer or a pointer");
    return Execution(m_machine, m_op, m_cells).defined(index, "an argument for the C library");
}

double LibraryCall::real(unsigned index) const {
    const llvm::APInt bits = argument(index, true);
    llvm::APFloat number(site().getArgOperand(index)->getType()->getFltSemantics(), bits);
    bool isInexact = false;
    number.convert(llvm::APFloat::IEEEdouble(), llvm::APFloat::rmNearestTiesToEven, &isInexact);
    return number.convertToDouble();
}

int LibraryCall::descriptor(unsigned index) const {
    for (int each = 0; each < 3; ++each) {
        if (word(index) == m_machine.program().stream(each))
            return each;
    }
    undefinedBehaviour("argument {0} of {1} is none of stdin, stdout and stderr.", index + 1, nameOf(m_callee));
}

void LibraryCall::exit(int status) {
    State& state = m_machine.state();
    state.exitStatus = status & 0xFF;
    // From a constructor, the remaining constructors and the function to run are dropped too.
    state.agenda.erase(std::ranges::find_if(state.agenda, &Task::isMain), state.agenda.end());
    m_exits = true;
}

const Op* LibraryCall::finish() {
    if (m_exits) {
        // Stack objects stay alive, since an exit handler may still use them.
        m_machine.state().frames.clear();
        return m_machine.startNextTask();
    }
    llvm::Type& type = *site().getType();
    Cell* result = m_cells + m_op.result;
    if (const auto* number = std::get_if<double>(&m_result); number && (type.isDoubleTy() || type.isFloatTy()))
        writeLane(
            result,
            (type.isFloatTy() ? llvm::APFloat(static_cast<float>(*number)) : llvm::APFloat(*number)).bitcastToAPInt());
    else if (const auto* whole = std::get_if<std::int64_t>(&m_result); whole && type.isIntOrPtrTy())
        writeLane(result, llvm::APInt(64, *whole).sextOrTrunc(laneWidth(type)));
    else if (!type.isVoidTy())
        undefinedBehaviour("{0} does not return {1}.", nameOf(m_callee), nameOf(type));
    return afterCall(m_machine, m_op, m_cells);
}

LibraryHandler findInLibrary(llvm::StringRef name) {
    static const LibraryTable table = [] {
        LibraryTable all;
        for (const auto add :
             {addInputFunctions, addMathsFunctions, addOutputFunctions, addProcessFunctions, addStringFunctions})
            add(all);
        return all;
    }();
    if (!name.consume_front("__isoc99_"))
        name.consume_front("__isoc23_");
    return table.lookup(name);
}

void checkApart(Address to, Address from, std::uint64_t size) {
    if (std::max(to, from) - std::min(to, from) < size)
        undefinedBehaviour("the two sides of this copy overlap. Only memmove allows that.");
}

} // namespace irloom::step
