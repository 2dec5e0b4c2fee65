#include "codegen/worker/step/machine/Program.h"

#include "codegen/common/ProgramLibraries.h"
#include "codegen/worker/run/LibraryCode.h"
#include "codegen/worker/step/machine/Stop.h"
#include "codegen/worker/step/machine/Transfer.h"
#include "model/core/Names.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/IR/Operator.h>

namespace irloom::step {

namespace {

/// The descriptor of a standard stream, by the C library's name for it, or -1.
int descriptorOf(const llvm::GlobalVariable& global) {
    return llvm::StringSwitch<int>(global.isDeclaration() ? global.getName() : "")
        .Case("stdin", 0)
        .Case("stdout", 1)
        .Case("stderr", 2)
        .Default(-1);
}

/// A weak declaration is null unless the C library has it.
bool isAbsent(const llvm::Value& value) {
    const auto* global = llvm::dyn_cast<llvm::GlobalValue>(&value);
    return global && global->hasExternalWeakLinkage() && !isInProgramLibraries(global->getName());
}

} // namespace

Program::Program(const llvm::Module& module, Decoder decode)
    : m_module(module), m_abi(Abi::of(module)), m_memory(layout()) {
    if ((m_abi.pointerBits != 32 && m_abi.pointerBits != 64) || layout().getIndexSizeInBits(0) != m_abi.pointerBits)
        unsupported(
            sentence("pointers of {0} bits with indices of {1}", m_abi.pointerBits, layout().getIndexSizeInBits(0)));
    for (Pointer& stream : m_streams)
        stream = m_memory.allocate(0, 8, Object::Kind::External, nullptr);
    for (const llvm::GlobalVariable& global : module.globals())
        place(global);
    for (const llvm::GlobalVariable& global : module.globals()) {
        if (global.hasInitializer())
            initialise(*global.getInitializer(), addressOf(global));
        if (const Slot slot = addressOf(global).provenance.slot) {
            Object& object = m_memory.change(slot);
            object.isConstant = global.isConstant();
            object.isLibrarys = global.hasAttribute(libraryAttribute) || global.isDeclaration();
            object.setGates();
        }
    }
    for (const llvm::Function& function : module) {
        if (!function.empty())
            (m_codes[&function] = std::make_unique<Code>())->function = &function;
    }
    for (const llvm::Function& function : module) {
        if (!function.empty())
            decode(*this, *m_codes[&function]);
    }
}

const Code* Program::codeOf(const llvm::Function* function) const {
    const auto found = m_codes.find(function);
    return found == m_codes.end() ? nullptr : found->second.get();
}

void Program::place(const llvm::GlobalVariable& global) {
    Pointer& address = m_addresses[&global];
    if (const int descriptor = descriptorOf(global); descriptor >= 0) {
        address = m_memory.allocate(8, 8, Object::Kind::Global, &global);
        m_memory.writePointer(address, stream(descriptor));
    } else if (global.isDeclaration()) {
        address = isAbsent(global) ? Pointer() : m_memory.allocate(0, 16, Object::Kind::External, &global);
    } else {
        const std::uint64_t size = layout().getTypeAllocSize(global.getValueType());
        address = m_memory.allocate(size, layout().getPreferredAlign(&global).value(), Object::Kind::Global, &global);
        // Padding in a global is zero.
        m_memory.fill(address, {}, size);
    }
}

Pointer Program::addressOf(const llvm::Value& globalOrBlock) {
    const auto [entry, isNew] = m_addresses.try_emplace(&globalOrBlock);
    if (isNew && !isAbsent(globalOrBlock))
        entry->second = m_memory.allocate(0, 16, Object::Kind::Code, &globalOrBlock);
    return entry->second;
}

void Program::initialise(const llvm::Constant& constant, Pointer address) {
    llvm::Type& type = *constant.getType();
    if (constant.isNullValue())
        return;
    if (const auto* data = llvm::dyn_cast<llvm::ConstantDataArray>(&constant);
        data && (layout().isLittleEndian() || data->getElementByteSize() == 1))
        return m_memory.writeBytes(address, data->getRawDataValues());
    if (llvm::isa<llvm::UndefValue>(constant))
        return m_memory.fill(address,
                             {0, 0xFF, llvm::isa<llvm::PoisonValue>(constant) ? Taint::poison() : Taint::undefined()},
                             layout().getTypeStoreSize(&type));
    if (type.isAggregateType()) {
        for (unsigned index = 0; const llvm::Constant* part = constant.getAggregateElement(index); ++index)
            initialise(*part, address + byteOffset(layout(), type, index));
        return;
    }
    std::vector<Cell> cells(cellCount(type));
    evaluate(constant, cells.data());
    store(m_memory, *m_memory.ownerOf(address), layout(), type, address.address, cells.data());
}

void Program::evaluate(const llvm::Constant& constant, Cell* cells) {
    const llvm::Type& type = *constant.getType();
    if (cellCount(type) == 0)
        return;
    if (!type.isAggregateType() && !type.isVectorTy())
        return writeLane(cells, scalarOf(constant));
    if (llvm::isa<llvm::ConstantExpr>(constant))
        unsupported("the constant " + nameOf(constant));
    for (unsigned index = 0; const llvm::Constant* part = constant.getAggregateElement(index); ++index)
        evaluate(*part, std::exchange(cells, cells + cellCount(*part->getType())));
}

Lane Program::scalarOf(const llvm::Constant& constant) {
    const unsigned width = laneWidth(*constant.getType());
    if (const auto* integer = llvm::dyn_cast<llvm::ConstantInt>(&constant))
        return integer->getValue();
    if (const auto* real = llvm::dyn_cast<llvm::ConstantFP>(&constant))
        return real->getValue().bitcastToAPInt();
    if (llvm::isa<llvm::UndefValue>(constant))
        return Lane::tainted(width, llvm::isa<llvm::PoisonValue>(constant) ? Taint::poison() : Taint::undefined());
    if (constant.isNullValue())
        return llvm::APInt(width, 0);
    if (llvm::isa<llvm::Function, llvm::GlobalVariable>(constant))
        return addressOf(constant);
    if (const auto* label = llvm::dyn_cast<llvm::BlockAddress>(&constant))
        return addressOf(*label->getBasicBlock());
    if (llvm::isa<llvm::GlobalAlias, llvm::DSOLocalEquivalent, llvm::NoCFIValue>(constant))
        return scalarOf(*llvm::cast<llvm::Constant>(constant.getOperand(0)));
    if (const auto* expression = llvm::dyn_cast<llvm::ConstantExpr>(&constant))
        return scalarOf(*expression);
    unsupported("the constant " + nameOf(constant));
}

Lane Program::scalarOf(const llvm::ConstantExpr& expression) {
    const unsigned width = laneWidth(*expression.getType());
    const llvm::Constant& operand = *expression.getOperand(0);
    std::vector<Cell> cells(cellCount(*operand.getType()));
    evaluate(operand, cells.data());
    const Lane first = joinLanes(*operand.getType(), cells.data(), layout().isBigEndian());
    if (first.taint)
        return Lane::tainted(width, first.taint);
    const auto held = [&](const llvm::APInt& bits) {
        return bits.zextOrTrunc(layout().getTypeSizeInBits(expression.getType())).zext(width);
    };
    if (expression.isCast())
        return held(first.bits);
    llvm::APInt offset(m_abi.pointerBits, 0);
    if (const auto* address = llvm::dyn_cast<llvm::GEPOperator>(&expression);
        address && address->accumulateConstantOffset(layout(), offset)) {
        const Object* object = m_memory.ownerOf(cells.front().pointer());
        const Pointer moved{held(first.bits + offset.sext(64)).getZExtValue(), cells.front().provenance};
        const bool strays = object && object->kind == Object::Kind::Global && !object->spans(moved.address);
        return address->isInBounds() && strays ? Lane::tainted(width, Taint::poison()) : moved;
    }
    switch (expression.getOpcode()) {
    case llvm::Instruction::Add:
        return first.bits + scalarOf(*expression.getOperand(1)).bits;
    case llvm::Instruction::Sub:
        return first.bits - scalarOf(*expression.getOperand(1)).bits;
    case llvm::Instruction::Xor:
        return first.bits ^ scalarOf(*expression.getOperand(1)).bits;
    default:
        unsupported("the constant " + nameOf(expression));
    }
}

} // namespace irloom::step
