#include "codegen/worker/step/library/Library.h"

#include "model/core/Names.h"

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

Pointer LibraryCall::pointer(unsigned index) const {
    return {word(index), m_cells[m_op.detail->operands[index]].provenance};
}

llvm::APFloat LibraryCall::real(unsigned index) const {
    const llvm::APInt bits = argument(index, true);
    return {site().getArgOperand(index)->getType()->getFltSemantics(), bits};
}

std::uint64_t LibraryCall::readInteger(Pointer from, unsigned bits) const {
    const Lane lane = memory().read(from, bits, m_machine.now());
    if (lane.taint)
        misuse(lane.taint, sentence("a value that {0} reads", nameOf(m_callee)));
    return lane.bits.getZExtValue();
}

Pointer LibraryCall::listCursor(unsigned index) const {
    if (vaListOf(m_machine).structSize > 0)
        return variadicCursor(m_machine, pointer(index));
    // On ARM the pointer is wrapped in a struct, which is passed as an array of one integer.
    const llvm::Type* type = index < site().arg_size() ? site().getArgOperand(index)->getType() : nullptr;
    return type && type->isArrayTy() && cellCount(*type) == 1 ? m_cells[m_op.detail->operands[index]].pointer()
                                                              : pointer(index);
}

Pointer LibraryCall::variable(llvm::StringRef name, std::uint64_t size) const {
    if (const auto found = library().variables.find(std::string_view(name)); found != library().variables.end())
        return found->second;
    const Pointer fresh = memory().allocate(size, 8, Object::Kind::Global, nullptr);
    memory().change(fresh.provenance.slot).isLibrarys = true;
    memory().fill(fresh, {}, size);
    return library().variables[name.str()] = fresh;
}

int LibraryCall::error() const {
    return static_cast<int>(readInteger(variable("errno", 4), 32));
}

void LibraryCall::setError(int code) const {
    if (code != 0)
        writeInteger(variable("errno", 4), 32, code);
}

bool LibraryCall::putResult(llvm::Type& type, Cell* result) const {
    const llvm::DataLayout& layout = m_machine.layout();
    if (const auto* real = std::get_if<llvm::APFloat>(&m_result)) {
        if (!type.isFloatingPointTy() || &type.getFltSemantics() != &real->getSemantics())
            return false;
        writeLane(result, real->bitcastToAPInt());
    } else if (const auto* pair = std::get_if<llvm::APInt>(&m_result)) {
        if (layout.isBigEndian() || layout.getTypeSizeInBits(&type) != pair->getBitWidth())
            unsupported(sentence("how {0} gives its result on this machine", nameOf(m_callee)));
        unsigned low = 0;
        forEachScalar(type, result, [&](Cell* part, const llvm::Type& scalar) {
            writeLane(part, pair->extractBits(laneWidth(scalar), std::exchange(low, low + laneWidth(scalar))));
        });
    } else if (type.isIntOrPtrTy()) {
        const auto* pointer = std::get_if<Pointer>(&m_result);
        const llvm::APInt bits(64, pointer ? pointer->address : std::get<std::int64_t>(m_result));
        writeLane(result, bits.sextOrTrunc(layout.getTypeSizeInBits(&type)).zext(laneWidth(type)));
        result->provenance = pointer && type.isPointerTy() ? pointer->provenance : Provenance();
    } else {
        return false;
    }
    return true;
}

const Op* LibraryCall::finish() {
    if (const auto* next = std::get_if<const Op*>(&m_result))
        return *next;
    llvm::Type& type = *site().getType();
    if (!type.isVoidTy() && !putResult(type, m_cells + m_op.result))
        undefinedBehaviour("{0} does not return {1}.", nameOf(m_callee), nameOf(type));
    m_op.detail->resultContract.enforce(m_cells + m_op.result, memory(), m_machine.now(), "the result");
    return afterCall(m_machine, m_op, m_cells);
}

LibraryHandler findInLibrary(llvm::StringRef name) {
    static const LibraryTable table = [] {
        LibraryTable all;
        for (const auto add :
             {addClockFunctions, addConversionFunctions, addFileFunctions, addHeapFunctions, addInputFunctions,
              addMathsFunctions, addOutputFunctions, addProcessFunctions, addStringFunctions})
            add(all);
        return all;
    }();
    return table.lookup(standardLibraryName(name));
}

void checkApart(Pointer to, Pointer from, std::uint64_t size) {
    if (std::max(to.address, from.address) - std::min(to.address, from.address) < size)
        undefinedBehaviour("the two sides of this copy overlap. Only memmove allows that.");
}

} // namespace irloom::step
