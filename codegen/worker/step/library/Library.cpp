#include "codegen/worker/step/library/Library.h"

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
        writeLane(
            result,
            llvm::APInt(64, *whole).sextOrTrunc(m_machine.layout().getTypeSizeInBits(&type)).zext(laneWidth(type)));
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
    return table.lookup(standardName(name));
}

llvm::StringRef standardName(llvm::StringRef symbol) {
    if (symbol.consume_front("__isoc99_") || symbol.consume_front("__isoc23_"))
        return symbol;
    // These take their extra arguments last, or are known to `checkingArguments`.
    const bool isChecking = symbol.ends_with("_chk") && (symbol.starts_with("__mem") || symbol.starts_with("__st") ||
                                                         symbol.ends_with("printf_chk"));
    return isChecking ? symbol.drop_front(2).drop_back(4) : symbol;
}

Address LibraryCall::listCursor(unsigned index) const {
    if (vaListOf(m_machine).structSize > 0)
        return variadicCursor(m_machine, word(index));
    // On ARM the pointer is wrapped in a struct, which is passed as an array of one integer.
    const llvm::Type* type = index < site().arg_size() ? site().getArgOperand(index)->getType() : nullptr;
    return type && type->isArrayTy() && cellCount(*type) == 1 ? Execution(m_machine, m_op, m_cells).cellsOf(index)->bits
                                                              : word(index);
}

unsigned LibraryCall::checkingArguments() const {
    if (!m_callee.getName().ends_with("_chk"))
        return 0;
    return name().contains('s') ? 2 : 1;
}

FormatArguments::FormatArguments(const LibraryCall& call, unsigned format) : m_call(call), m_index(format + 1) {
    if (call.name().starts_with("v"))
        m_cursor = call.listCursor(m_index);
}

llvm::APInt FormatArguments::next(unsigned width, bool isFloat) {
    if (!m_cursor) {
        const llvm::APInt bits = m_call.argument(m_index++, isFloat);
        if (isFloat && bits.getBitWidth() != width)
            undefinedBehaviour("argument {0} of {1} is not of the floating-point type that the format asks for.",
                               m_index, m_call.name());
        return bits.zextOrTrunc(width);
    }
    llvm::LLVMContext& context = m_call.site().getContext();
    llvm::Type* type = width == 80 ? llvm::Type::getX86_FP80Ty(context) : llvm::Type::getIntNTy(context, width);
    const llvm::DataLayout& layout = m_call.machine().layout();
    const Address address =
        vaListOf(m_call.machine()).place(*m_cursor, layout.getTypeAllocSize(type), layout.getABITypeAlign(type));
    const Lane lane = m_call.memory().read(address, width, m_call.machine().now());
    if (lane.taint)
        misuse(lane.taint, "a value that the format asks for");
    return lane.bits;
}

void checkApart(Address to, Address from, std::uint64_t size) {
    if (std::max(to, from) - std::min(to, from) < size)
        undefinedBehaviour("the two sides of this copy overlap. Only memmove allows that.");
}

} // namespace irloom::step
