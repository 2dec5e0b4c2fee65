#include "codegen/worker/step/ops/Families.h"

#include <llvm/ADT/APSInt.h>

namespace irloom::step {

namespace {

using llvm::APFloat;
using llvm::APInt;
using llvm::Instruction;

Computed toInteger(const Instruction& cast, const APFloat& number) {
    llvm::APSInt value(laneWidth(*cast.getType()), cast.getOpcode() == Instruction::FPToUI);
    bool isExact = false;
    return (number.convertToInteger(value, APFloat::rmTowardZero, &isExact) & APFloat::opInvalidOp) != 0 ? Computed()
                                                                                                         : value;
}

Computed toFloat(const Instruction& cast, const APInt& bits) {
    const llvm::Type& from = *cast.getOperand(0)->getType()->getScalarType();
    const llvm::fltSemantics& to = cast.getType()->getScalarType()->getFltSemantics();
    APFloat number = from.isIntegerTy() ? APFloat(to) : APFloat(from.getFltSemantics(), bits);
    bool isInexact = false;
    if (from.isIntegerTy())
        number.convertFromAPInt(bits, cast.getOpcode() == Instruction::SIToFP, APFloat::rmNearestTiesToEven);
    else
        number.convert(to, APFloat::rmNearestTiesToEven, &isInexact);
    const bool breaksFlags =
        !from.isIntegerTy() && ((cast.hasNoNaNs() && number.isNaN()) || (cast.hasNoInfs() && number.isInfinity()));
    return breaksFlags ? Computed() : number.bitcastToAPInt();
}

APInt resized(const Instruction& cast, const APInt& bits) {
    const unsigned width = laneWidth(*cast.getType());
    if (cast.getType()->isPtrOrPtrVectorTy())
        return bits.zextOrTrunc(cast.getDataLayout().getPointerTypeSizeInBits(cast.getType())).zext(width);
    return cast.getOpcode() == Instruction::SExt ? bits.sext(width) : bits.zextOrTrunc(width);
}

Computed convert(const Instruction& cast, const APInt& bits) {
    const llvm::Type& from = *cast.getOperand(0)->getType()->getScalarType();
    const unsigned width = laneWidth(*cast.getType());
    if (llvm::isa<llvm::PossiblyNonNegInst>(cast) && cast.hasNonNeg() && bits.isNegative())
        return std::nullopt;
    if (llvm::isa<llvm::TruncInst>(cast) &&
        ((cast.hasNoUnsignedWrap() && !bits.isIntN(width)) || (cast.hasNoSignedWrap() && !bits.isSignedIntN(width))))
        return std::nullopt;
    if (cast.getType()->isFPOrFPVectorTy())
        return toFloat(cast, bits);
    return from.isFloatingPointTy() ? toInteger(cast, APFloat(from.getFltSemantics(), bits)) : resized(cast, bits);
}

bool onlyResizes(const Instruction& cast) {
    return !cast.getType()->isFPOrFPVectorTy() && !cast.getOperand(0)->getType()->isFPOrFPVectorTy();
}

const Op* generalCast(Machine& machine, const Op& op, Cell* cells) {
    const Execution run(machine, op, cells);
    const Instruction& cast = op.instruction();
    for (unsigned index = 0; index < laneCount(run.resultType()); ++index) {
        const Lane input = run.lane(0, index);
        const bool keepsUndefinedBits = input.taint && !input.taint.isPoison() && onlyResizes(cast);
        writeLane(run.result(),
                  keepsUndefinedBits
                      ? Lane(resized(cast, input.bits), resized(cast, input.unknown), input.taint)
                      : run.combine(input, laneWidth(run.resultType()), [&](auto in) { return convert(cast, in[0]); }),
                  index);
    }
    return op.next();
}

const Op* reinterpret(Machine& machine, const Op& op, Cell* cells) {
    const Execution run(machine, op, cells);
    Lane whole = joinLanes(run.typeOf(0), run.cellsOf(0), machine.layout().isBigEndian());
    whole.taint = whole.taint.usedAt(machine.now());
    splitLanes(run.resultType(), whole, run.result(), machine.layout().isBigEndian());
    return op.next();
}

/// `first` and `second` are the spare bits before and after. With a flag, only values that are small and positive
/// in both types are plain.
template <bool IsSigned, bool HasFlags>
const Op* fastResize(Machine& machine, const Op& op, Cell* cells) {
    const Cell& from = cells[op.a];
    if (from.taint || (HasFlags && from.bits >> (63 - std::max(op.first, op.second)) != 0))
        return op.runGeneral(machine, cells);
    const std::uint64_t value = IsSigned ? toSigned(from.bits, op.first) : from.bits;
    cells[op.result] = {value << op.second >> op.second};
    return op.next();
}

/// A pointer keeps its provenance.
const Op* samePointer(Machine& machine, const Op& op, Cell* cells) {
    Execution(machine, op, cells).copy(cells + op.a, 1, cells + op.result);
    return op.next();
}

const Op* fastToDouble(Machine& machine, const Op& op, Cell* cells) {
    if (cells[op.a].taint)
        return op.runGeneral(machine, cells);
    cells[op.result] = {std::bit_cast<std::uint64_t>(static_cast<double>(toSigned(cells[op.a].bits, op.first)))};
    return op.next();
}

} // namespace

void decodeCast(Op& op, Detail& detail) {
    const auto* cast = llvm::dyn_cast<llvm::CastInst>(detail.instruction);
    if (!cast)
        return;
    detail.general = llvm::isa<llvm::BitCastInst>(cast) ? reinterpret : generalCast;
    if (!isWord(*cast->getSrcTy()))
        return;
    op.first = 64 - laneWidth(*cast->getSrcTy());
    if (llvm::isa<llvm::SIToFPInst>(cast) && cast->getType()->isDoubleTy())
        op.run = fastToDouble;
    if (cast->getSrcTy()->isPointerTy() && cast->getType()->isPointerTy()) {
        op.run = samePointer;
    } else if (isWord(*cast->getType())) {
        op.second = 64 - cast->getDataLayout().getTypeSizeInBits(cast->getType());
        op.run = llvm::isa<llvm::SExtInst>(cast)    ? fastResize<true, false>
                 : cast->hasPoisonGeneratingFlags() ? fastResize<false, true>
                                                    : fastResize<false, false>;
    }
}

} // namespace irloom::step
