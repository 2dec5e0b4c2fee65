#include "codegen/worker/step/ops/Families.h"

#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/Operator.h>

namespace irloom::step {

namespace {

using Gep = llvm::GetElementPtrInst;
using llvm::APInt;

bool staysInBounds(const Memory& memory, Pointer from, Address to) {
    const Object* object = memory.ownerOf(from);
    // An object that is long gone, or outside the module, has no known bounds. Null has none at all.
    if (!object || object->kind == Object::Kind::External)
        return from && (object || from.provenance.slot != 0 || from.address >> (memory.pointerBits() / 2) != 0);
    // With no provenance, the pointer may stem from an earlier object in this place.
    return (object->spans(from.address) && object->spans(to)) ||
           (from.provenance.slot == 0 && object->life == Object::Life::Dead);
}

/// `in` is the base and then the indices.
Computed compute(Machine& machine, const Gep& gep, Provenance provenance, llvm::ArrayRef<APInt> in) {
    const unsigned width = machine.memory().pointerBits();
    APInt address = in.front().trunc(width);
    bool wrapsSigned = false;
    bool wrapsUnsigned = false;
    for (auto level = llvm::gep_type_begin(gep); level != llvm::gep_type_end(gep); ++level) {
        const APInt& given = (in = in.drop_front()).front();
        APInt offset(
            width,
            level.isStruct()
                ? machine.layout().getStructLayout(level.getStructType())->getElementOffset(given.getZExtValue())
                : level.getSequentialElementStride(machine.layout()),
            /*isSigned=*/false, /*implicitTrunc=*/true);
        if (!level.isStruct()) {
            bool overflows = false;
            (void)given.sextOrTrunc(width).umul_ov(offset, overflows);
            wrapsUnsigned |= overflows || !given.isIntN(width);
            offset = given.sextOrTrunc(width).smul_ov(offset, overflows);
            wrapsSigned |= overflows || !given.isSignedIntN(width);
        }
        const APInt next = address + offset;
        wrapsUnsigned |= next.ult(address);
        wrapsSigned |= offset.isNegative() ? next.ugt(address) : next.ult(address);
        if (gep.isInBounds() && !offset.isZero() &&
            !staysInBounds(machine.memory(), {address.getZExtValue(), provenance}, next.getZExtValue()))
            return std::nullopt;
        address = next;
    }
    return (wrapsSigned && gep.hasNoUnsignedSignedWrap()) || (wrapsUnsigned && gep.hasNoUnsignedWrap())
               ? Computed()
               : address.zext(64);
}

const Op* generalAddress(Machine& machine, const Op& op, Cell* cells) {
    const auto& gep = op.instruction<Gep>();
    const Execution run(machine, op, cells);
    for (unsigned index = 0; index < laneCount(run.resultType()); ++index) {
        llvm::SmallVector<Lane, 4> inputs;
        for (unsigned operand = 0; operand < gep.getNumOperands(); ++operand)
            inputs.push_back(run.lane(operand, index));
        const Provenance provenance = inputs.front().provenance;
        Lane moved =
            run.combine(inputs, 64, [&](llvm::ArrayRef<APInt> in) { return compute(machine, gep, provenance, in); });
        moved.provenance = moved.taint ? Provenance() : provenance;
        writeLane(run.result(), moved, index);
    }
    return op.next();
}

/// The base plus `first` plus the index in `b` times `second`. `c` is the index's spare bits, with this bit set if a
/// negative index is not plain. A short step that stays inside an object breaks no flag.
constexpr Register needsPositive = 64;

const Op* fast(Machine& machine, const Op& op, Cell* cells) {
    const Cell& base = cells[op.a];
    const std::int64_t index = toSigned(cells[op.b].bits, op.c % needsPositive);
    const Address address = base.bits + op.first + (index * op.second);
    const Object& object = machine.memory().object(base.provenance.slot);
    const bool isShort = op.second == 0 || (llvm::isInt<32>(index) && (index >= 0 || op.c < needsPositive));
    if (base.taint || cells[op.b].taint || !object.spans(base.bits) || !object.spans(address) || !isShort) [[unlikely]]
        return op.runGeneral(machine, cells);
    cells[op.result] = {address, 0, {}, base.provenance};
    return op.next();
}

/// Whether it has at most one variable index, and only short positive steps besides. If so, it fills in the op.
bool isPlain(const Gep& gep, Op& op, const Detail& detail) {
    const llvm::DataLayout& layout = gep.getDataLayout();
    unsigned operand = 1;
    op.b = op.a;
    op.c = 0;
    for (auto level = llvm::gep_type_begin(gep); level != llvm::gep_type_end(gep); ++level, ++operand) {
        const auto* constant = llvm::dyn_cast<llvm::ConstantInt>(level.getOperand());
        const std::uint64_t stride = level.isStruct() ? 0 : level.getSequentialElementStride(layout);
        if (!isWord(*level.getOperand()->getType()) || !llvm::isUInt<30>(stride))
            return false;
        if (level.isStruct()) {
            op.first += layout.getStructLayout(level.getStructType())->getElementOffset(constant->getZExtValue());
        } else if (constant && llvm::isUInt<30>(constant->getSExtValue())) {
            op.first += stride * constant->getZExtValue();
        } else if (std::exchange(op.second, stride) == 0) {
            op.b = detail.operands[operand];
            op.c = 64 - laneWidth(*level.getOperand()->getType());
        } else {
            return false;
        }
    }
    op.c += op.first != 0 || gep.hasNoUnsignedWrap() ? needsPositive : 0;
    return true;
}

} // namespace

std::optional<std::string> describeStray(Machine& machine, const Op& op) {
    const auto& gep = op.instruction<Gep>();
    const Execution run(machine, op, machine.cells());
    const Address base = run.lane(0).bits.getZExtValue();
    const Object* object = gep.getType()->isPointerTy() ? machine.memory().ownerOf(run.cellsOf(0)->pointer()) : nullptr;
    APInt offset(machine.memory().pointerBits(), 0);
    const auto valueOf = [&](const llvm::Value& index, APInt& bits) {
        bits = run.lane(llvm::find(gep.operand_values(), &index) - gep.operand_values().begin()).bits;
        return true;
    };
    if (!object || !llvm::cast<llvm::GEPOperator>(gep).accumulateConstantOffset(machine.layout(), offset, valueOf))
        return std::nullopt;
    const Address address = base + offset.getSExtValue();
    if (object->spans(address))
        return std::nullopt;
    return sentence("offset {0} of {1}, which has {2}", static_cast<std::int64_t>(address - object->base),
                    object->name(), counted(object->size, "byte"));
}

void decodeAddress(Op& op, Detail& detail) {
    const auto* gep = llvm::dyn_cast<Gep>(detail.instruction);
    if (!gep || gep->getSourceElementType()->isScalableTy())
        return;
    detail.general = generalAddress;
    if (gep->getType()->isPointerTy() && isPlain(*gep, op, detail))
        op.run = fast;
}

} // namespace irloom::step
