#include "codegen/worker/step/machine/Transfer.h"
#include "codegen/worker/step/ops/Families.h"

#include <llvm/IR/IntrinsicInst.h>

// alloca, load, store, va_arg, and the atomics, which on one thread are plain accesses.
namespace irloom::step {

namespace {

using llvm::APFloat;
using llvm::APInt;

/// `first` is the size of one element, and `second` whether lifetime markers bring the object to life.
const Op* allocate(Machine& machine, const Op& op, Cell* cells) {
    const auto& slot = op.instruction<llvm::AllocaInst>();
    const std::uint64_t count =
        cells[op.a].taint ? Execution(machine, op, cells).defined(0, "the count").getLimitedValue() : cells[op.a].bits;
    const Address address =
        machine.allocateOnStack(llvm::SaturatingMultiply(op.first, count), slot.getAlign().value(), &slot);
    if (op.second != 0)
        machine.memory().setLife(address, Object::Life::Dormant);
    cells[op.result] = {address};
    return op.next();
}

void checkAccess(Machine& machine, Address address, llvm::Type& type, Access kind, llvm::Align alignment) {
    if (const std::uint64_t size = machine.layout().getTypeStoreSize(&type))
        machine.memory().access(address, size, kind, alignment.value());
}

const Op* generalLoad(Machine& machine, const Op& op, Cell* cells) {
    const Execution run(machine, op, cells);
    const Address address = run.address(0);
    // The Language Reference makes this one late access poison, and not undefined behaviour.
    if (const Object* object = machine.memory().objectAt(address);
        object && object->life == Object::Life::Dormant && object->spans(address)) {
        forEachScalar(run.resultType(), run.result(),
                      [&](Cell* part, const llvm::Type& scalar) { writeLane(part, run.poison(laneWidth(scalar))); });
    } else {
        checkAccess(machine, address, run.resultType(), Access::Read, op.instruction<llvm::LoadInst>().getAlign());
        load(machine.memory(), machine.layout(), run.resultType(), address, run.result(), machine.now());
    }
    op.detail->resultContract.enforce(run.result(), machine.memory(), machine.now(), "the loaded value");
    return op.next();
}

const Op* generalStore(Machine& machine, const Op& op, Cell* cells) {
    const Execution run(machine, op, cells);
    const Address address = run.address(1);
    checkAccess(machine, address, run.typeOf(0), Access::Write, op.instruction<llvm::StoreInst>().getAlign());
    llvm::SmallVector<Cell, 8> value(cellCount(run.typeOf(0)));
    run.copy(run.cellsOf(0), value.size(), value.data());
    store(machine.memory(), machine.layout(), run.typeOf(0), address, value.data());
    return op.next();
}

/// In both, `first` masks the address bits that must be zero.
template <class Word>
const Op* fastLoad(Machine& machine, const Op& op, Cell* cells) {
    const Cell& address = cells[op.a];
    const Object* object = machine.memory().tryAccess<Access::Read>(address.bits, sizeof(Word));
    Word bits = 0;
    Word unknown = 1;
    if (object && !address.taint && (address.bits & op.first) == 0) {
        std::memcpy(&bits, object->bytesAt(address.bits), sizeof(Word));
        std::memcpy(&unknown, object->bytesAt(address.bits) + object->size, sizeof(Word));
    }
    if (unknown != 0)
        return op.runGeneral(machine, cells);
    cells[op.result] = {bits};
    return op.next();
}

template <class Word>
const Op* fastStore(Machine& machine, const Op& op, Cell* cells) {
    const Cell& address = cells[op.b];
    Object* object = machine.memory().tryAccess<Access::Write>(address.bits, sizeof(Word));
    if (!object || address.taint || cells[op.a].taint || (address.bits & op.first) != 0)
        return op.runGeneral(machine, cells);
    const auto bits = static_cast<Word>(cells[op.a].bits);
    std::uint8_t* place = object->bytesAt(address.bits);
    std::memset(place + object->size, 0, sizeof(Word));
    std::memcpy(place, &bits, sizeof(Word));
    return op.next();
}

template <class... Words>
Handler fastAccessFor(llvm::Type& type, const llvm::DataLayout& layout, bool isLoad) {
    Handler found = nullptr;
    if (!type.isVectorTy() && !type.isAggregateType() && layout.isLittleEndian())
        ((found = layout.getTypeSizeInBits(&type) != 8 * sizeof(Words) ? found
                  : isLoad                                             ? fastLoad<Words>
                                                                       : fastStore<Words>),
         ...);
    return found;
}

APInt updated(const llvm::AtomicRMWInst& update, const APInt& old, const APInt& value) {
    using enum llvm::AtomicRMWInst::BinOp;
    const auto number = [&](const APInt& bits) { return APFloat(update.getType()->getFltSemantics(), bits); };
    switch (update.getOperation()) {
    case Add:
        return old + value;
    case Sub:
        return old - value;
    case And:
        return old & value;
    case Nand:
        return ~(old & value);
    case Or:
        return old | value;
    case Xor:
        return old ^ value;
    case Max:
        return llvm::APIntOps::smax(old, value);
    case Min:
        return llvm::APIntOps::smin(old, value);
    case UMax:
        return llvm::APIntOps::umax(old, value);
    case UMin:
        return llvm::APIntOps::umin(old, value);
    case FAdd:
        return (number(old) + number(value)).bitcastToAPInt();
    case FSub:
        return (number(old) - number(value)).bitcastToAPInt();
    case FMax:
        return llvm::maxnum(number(old), number(value)).bitcastToAPInt();
    case FMin:
        return llvm::minnum(number(old), number(value)).bitcastToAPInt();
    case UIncWrap:
        return old.uge(value) ? APInt(old.getBitWidth(), 0) : old + 1;
    case UDecWrap:
        return old.isZero() || old.ugt(value) ? value : old - 1;
    case USubCond:
        return old.uge(value) ? old - value : old;
    case USubSat:
        return old.usub_sat(value);
    default:
        unsupported("atomicrmw " + llvm::AtomicRMWInst::getOperationName(update.getOperation()).str());
    }
}

/// Both take a scalar as a cell holds it, which for a pointer may be wider than memory does.
Lane readScalar(Machine& machine, Address address, llvm::Type& type) {
    return machine.memory()
        .read(address, machine.layout().getTypeSizeInBits(&type), machine.now())
        .resized(laneWidth(type));
}

void writeScalar(Machine& machine, Address address, llvm::Type& type, const Lane& value) {
    machine.memory().write(address, value.resized(machine.layout().getTypeSizeInBits(&type)));
}

const Op* readModifyWrite(Machine& machine, const Op& op, Cell* cells) {
    const Execution run(machine, op, cells);
    const auto& update = op.instruction<llvm::AtomicRMWInst>();
    const unsigned width = laneWidth(run.resultType());
    checkAccess(machine, run.address(0), run.resultType(), Access::Write, update.getAlign());
    const std::array inputs{readScalar(machine, run.address(0), run.resultType()), run.lane(1)};
    writeScalar(machine, run.address(0), run.resultType(),
                update.getOperation() == llvm::AtomicRMWInst::Xchg
                    ? inputs[1]
                    : run.combine(inputs, width, [&](auto in) { return updated(update, in[0], in[1]); }));
    writeLane(run.result(), inputs[0]);
    return op.next();
}

const Op* compareAndExchange(Machine& machine, const Op& op, Cell* cells) {
    const Execution run(machine, op, cells);
    checkAccess(machine, run.address(0), run.typeOf(1), Access::Write,
                op.instruction<llvm::AtomicCmpXchgInst>().getAlign());
    const Lane old = readScalar(machine, run.address(0), run.typeOf(1));
    if (old.taint)
        misuse(old.taint, "the value in memory that is compared");
    const bool isEqual = old.bits == run.defined(1, "the expected value");
    if (isEqual)
        writeScalar(machine, run.address(0), run.typeOf(1), run.lane(2));
    writeLane(run.result(), old);
    writeLane(run.result() + cellCount(run.typeOf(1)), APInt(1, isEqual));
    return op.next();
}

const Op* variadicArgument(Machine& machine, const Op& op, Cell* cells) {
    const Execution run(machine, op, cells);
    llvm::Type& type = run.resultType();
    const Address address = nextVariadic(machine, run.address(0), type);
    load(machine.memory(), machine.layout(), type, address, run.result(), machine.now());
    return op.next();
}

void decodeAllocation(Op& op, Detail& detail, const llvm::AllocaInst& slot) {
    if (slot.getAllocatedType()->isScalableTy() || !isWord(*slot.getArraySize()->getType()))
        return;
    detail.general = allocate;
    op.first = slot.getDataLayout().getTypeAllocSize(slot.getAllocatedType());
    op.second = llvm::count_if(slot.users(), [](const llvm::User* user) {
        const auto* marker = llvm::dyn_cast<llvm::IntrinsicInst>(user);
        return marker && marker->getIntrinsicID() == llvm::Intrinsic::lifetime_start;
    });
}

} // namespace

void decodeMemory(Op& op, Detail& detail) {
    const llvm::Instruction& instruction = *detail.instruction;
    if (const auto* slot = llvm::dyn_cast<llvm::AllocaInst>(&instruction)) {
        decodeAllocation(op, detail, *slot);
    } else if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction)) {
        const auto* read = llvm::dyn_cast<llvm::LoadInst>(&instruction);
        detail.general = read ? generalLoad : generalStore;
        detail.resultContract = read ? Contract(*read) : Contract();
        op.first = llvm::getLoadStoreAlignment(&instruction).value() - 1;
        if (detail.resultContract.asksOnlyForAValue())
            op.run = fastAccessFor<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t>(
                *llvm::getLoadStoreType(&instruction), instruction.getDataLayout(), read != nullptr);
    } else if (llvm::isa<llvm::AtomicRMWInst>(instruction) && !instruction.getType()->isVectorTy()) {
        detail.general = readModifyWrite;
    } else if (llvm::isa<llvm::AtomicCmpXchgInst>(instruction)) {
        detail.general = compareAndExchange;
    } else if (llvm::isa<llvm::VAArgInst>(instruction)) {
        detail.general = variadicArgument;
    } else if (llvm::isa<llvm::FenceInst>(instruction)) {
        detail.general = [](Machine&, const Op& fence, Cell*) { return fence.next(); };
    }
}

} // namespace irloom::step
