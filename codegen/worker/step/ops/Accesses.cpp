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
    const Pointer pointer = machine.allocateOnStack(count == 1 ? op.first : llvm::SaturatingMultiply(op.first, count),
                                                    slot.getAlign().value(), &slot);
    if (op.second != 0)
        machine.memory().setLife(pointer.provenance.slot, Object::Life::Dormant);
    cells[op.result] = Cell::of(pointer);
    return op.next();
}

void loadFrom(Machine& machine, Pointer pointer, llvm::Type& type, llvm::Align alignment, Cell* value) {
    if (const std::uint64_t size = machine.layout().getTypeStoreSize(&type))
        load(machine.memory(), machine.memory().access(pointer, size, Access::Read, alignment.value()),
             machine.layout(), type, pointer.address, value, machine.now());
}

void storeAt(Machine& machine, Pointer pointer, llvm::Type& type, llvm::Align alignment, const Cell* value) {
    if (const std::uint64_t size = machine.layout().getTypeStoreSize(&type))
        store(machine.memory(), machine.memory().access(pointer, size, Access::Write, alignment.value()),
              machine.layout(), type, pointer.address, value);
}

const Op* generalLoad(Machine& machine, const Op& op, Cell* cells) {
    const Execution run(machine, op, cells);
    const Pointer pointer = run.pointer(0);
    // The Language Reference makes this one late access poison, and not undefined behaviour.
    if (const Object* object = machine.memory().ownerOf(pointer);
        object && object->life == Object::Life::Dormant && object->spans(pointer.address))
        taintAll(run.resultType(), run.result(), Taint::poison(machine.now()));
    else
        loadFrom(machine, pointer, run.resultType(), op.instruction<llvm::LoadInst>().getAlign(), run.result());
    op.detail->resultContract.enforce(run.result(), machine.memory(), machine.now(), "the loaded value");
    return op.next();
}

const Op* generalStore(Machine& machine, const Op& op, Cell* cells) {
    const Execution run(machine, op, cells);
    llvm::SmallVector<Cell, 8> value(cellCount(run.typeOf(0)));
    run.copy(run.cellsOf(0), value.size(), value.data());
    storeAt(machine, run.pointer(1), run.typeOf(0), op.instruction<llvm::StoreInst>().getAlign(), value.data());
    return op.next();
}

/// Null if only the general handler will do. For the fast ones, `first` masks the address bits that must be zero.
template <Access Kind, bool LooksCloser>
const Object* ownerFor(Memory& memory, const Cell& pointer, std::uint32_t size, const Op& op) {
    if ((pointer.bits & op.first) != 0)
        return nullptr;
    if constexpr (LooksCloser) {
        const Object* owner = pointer.taint ? nullptr : memory.ownerOf(pointer.pointer());
        return owner && owner->life == Object::Life::Live ? &memory.access(pointer.pointer(), size, Kind) : nullptr;
    }
    return memory.plainAccess<Kind>(pointer, size);
}

template <class Bits, bool IsPointer, bool LooksCloser = false>
[[gnu::noinline]] const Op* fastLoad(Machine& machine, const Op& op, Cell* cells) {
    Memory& memory = machine.memory();
    const Address address = cells[op.a].bits;
    const Object* owner = ownerFor<Access::Read, LooksCloser>(memory, cells[op.a], sizeof(Bits), op);
    if (!owner && !LooksCloser) [[unlikely]]
        return fastLoad<Bits, IsPointer, true>(machine, op, cells);
    const std::optional<Bits> bits = owner ? memory.getWord<Bits>(address) : std::nullopt;
    if (!bits) [[unlikely]]
        return op.runGeneral(machine, cells);
    cells[op.result] = {*bits, 0, {}, IsPointer ? memory.provenanceAt(*owner, address) : Provenance()};
    return op.next();
}

template <class Bits, bool IsPointer, bool LooksCloser = false>
[[gnu::noinline]] const Op* fastStore(Machine& machine, const Op& op, Cell* cells) {
    Memory& memory = machine.memory();
    const Address address = cells[op.b].bits;
    const Object* owner = ownerFor<Access::Write, LooksCloser>(memory, cells[op.b], sizeof(Bits), op);
    if (!owner && !LooksCloser) [[unlikely]]
        return fastStore<Bits, IsPointer, true>(machine, op, cells);
    if (!owner || cells[op.a].taint) [[unlikely]]
        return op.runGeneral(machine, cells);
    memory.setWord(address, static_cast<Bits>(cells[op.a].bits));
    if constexpr (IsPointer)
        memory.setProvenance(*owner, address, cells[op.a].provenance);
    else
        memory.forgetPointers(*owner, address, sizeof(Bits));
    return op.next();
}

template <bool IsPointer, class... Words>
Handler fastAccessFor(llvm::Type& type, const llvm::DataLayout& layout, bool isLoad) {
    Handler found = nullptr;
    if (!type.isVectorTy() && !type.isAggregateType() && layout.isLittleEndian())
        ((found = layout.getTypeSizeInBits(&type) != 8 * sizeof(Words) ? found
                  : isLoad                                             ? fastLoad<Words, IsPointer>
                                                                       : fastStore<Words, IsPointer>),
         ...);
    return found;
}

/// Visits the address of each lane that the mask lets through. Gathers and scatters have one pointer for each.
void forEachEnabledLane(Machine& machine, const Execution& run, const llvm::CallBase& call, unsigned pointers,
                        llvm::Type& element, llvm::function_ref<void(unsigned, Pointer, llvm::Align)> visit) {
    const std::uint64_t stride = machine.layout().getTypeStoreSize(&element);
    if (!machine.layout().typeSizeEqualsStoreSize(&element))
        unsupported("a masked access to lanes that share bytes");
    const llvm::Align alignment = call.getParamAlign(pointers).valueOrOne();
    for (unsigned index = 0; index < laneCount(run.typeOf(pointers + 1)); ++index) {
        if (run.defined(pointers + 1, "the mask", index).isZero())
            continue;
        const Pointer own{run.defined(pointers, "the address", index).getZExtValue(),
                          run.lane(pointers, index).provenance};
        if (run.typeOf(pointers).isVectorTy())
            visit(index, own, alignment);
        else
            visit(index, own + (index * stride), llvm::commonAlignment(alignment, index * stride));
    }
}

const Op* maskedLoad(Machine& machine, const Op& op, Cell* cells) {
    const Execution run(machine, op, cells);
    llvm::Type& element = *run.resultType().getScalarType();
    run.copy(run.cellsOf(2), cellCount(run.resultType()), run.result());
    forEachEnabledLane(machine, run, op.instruction<llvm::CallBase>(), 0, element,
                       [&](unsigned index, Pointer at, llvm::Align alignment) {
                           loadFrom(machine, at, element, alignment, run.result() + (index * cellCount(element)));
                       });
    return op.next();
}

const Op* maskedStore(Machine& machine, const Op& op, Cell* cells) {
    const Execution run(machine, op, cells);
    llvm::Type& element = *run.typeOf(0).getScalarType();
    forEachEnabledLane(machine, run, op.instruction<llvm::CallBase>(), 1, element,
                       [&](unsigned index, Pointer at, llvm::Align alignment) {
                           storeAt(machine, at, element, alignment, run.cellsOf(0) + (index * cellCount(element)));
                       });
    return op.next();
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
    case FMaximum:
        return llvm::maximum(number(old), number(value)).bitcastToAPInt();
    case FMinimum:
        return llvm::minimum(number(old), number(value)).bitcastToAPInt();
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

Lane readScalar(Machine& machine, Pointer pointer, llvm::Type& type, llvm::Align alignment) {
    llvm::SmallVector<Cell, 2> value(cellCount(type));
    loadFrom(machine, pointer, type, alignment, value.data());
    return readLane(value.data(), laneWidth(type));
}

void writeScalar(Machine& machine, Pointer pointer, llvm::Type& type, const Lane& lane) {
    llvm::SmallVector<Cell, 2> value(cellCount(type));
    writeLane(value.data(), lane);
    storeAt(machine, pointer, type, {}, value.data());
}

const Op* readModifyWrite(Machine& machine, const Op& op, Cell* cells) {
    const Execution run(machine, op, cells);
    const auto& update = op.instruction<llvm::AtomicRMWInst>();
    const unsigned width = laneWidth(run.resultType());
    const std::array inputs{readScalar(machine, run.pointer(0), run.resultType(), update.getAlign()), run.lane(1)};
    writeScalar(machine, run.pointer(0), run.resultType(),
                update.getOperation() == llvm::AtomicRMWInst::Xchg
                    ? inputs[1]
                    : run.combine(inputs, width, [&](auto in) { return updated(update, in[0], in[1]); }));
    writeLane(run.result(), inputs[0]);
    return op.next();
}

const Op* compareAndExchange(Machine& machine, const Op& op, Cell* cells) {
    const Execution run(machine, op, cells);
    machine.memory().access(run.pointer(0), machine.layout().getTypeStoreSize(&run.typeOf(1)), Access::Write);
    const Lane old =
        readScalar(machine, run.pointer(0), run.typeOf(1), op.instruction<llvm::AtomicCmpXchgInst>().getAlign());
    if (old.taint)
        misuse(old.taint, "the value in memory that is compared");
    const bool isEqual = old.bits == run.defined(1, "the expected value");
    if (isEqual)
        writeScalar(machine, run.pointer(0), run.typeOf(1), run.lane(2));
    writeLane(run.result(), old);
    writeLane(run.result() + cellCount(run.typeOf(1)), APInt(1, isEqual));
    return op.next();
}

const Op* variadicArgument(Machine& machine, const Op& op, Cell* cells) {
    const Execution run(machine, op, cells);
    llvm::Type& type = run.resultType();
    loadFrom(machine, nextVariadic(machine, run.pointer(0), type), type, {}, run.result());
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
        llvm::Type& type = *llvm::getLoadStoreType(&instruction);
        const auto choose = type.isPointerTy()
                                ? fastAccessFor<true, std::uint32_t, std::uint64_t>
                                : fastAccessFor<false, std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t>;
        if (detail.resultContract.asksOnlyForAValue())
            op.run = choose(type, instruction.getDataLayout(), read != nullptr);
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

Handler memoryIntrinsic(llvm::Intrinsic::ID id) {
    if (id == llvm::Intrinsic::masked_load || id == llvm::Intrinsic::masked_gather)
        return maskedLoad;
    return id == llvm::Intrinsic::masked_store || id == llvm::Intrinsic::masked_scatter ? maskedStore : nullptr;
}

} // namespace irloom::step
