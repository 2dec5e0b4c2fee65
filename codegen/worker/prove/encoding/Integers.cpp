#include "codegen/worker/prove/encoding/Step.h"

namespace irloom::prove {

namespace {

using llvm::Instruction;
namespace intrinsic = llvm::Intrinsic;
using Inputs = llvm::ArrayRef<Lane>;

Term differs(const Term& first, const Term& second) {
    return no(equal(first, second));
}

Term isLess(const Term& a, const Term& b, bool isSigned) {
    return folded(isSigned ? a < b : z3::ult(a, b));
}

Term arithmetic(unsigned opcode, Term a, Term b) {
    // In one order, so that a commuted operation is the same term.
    if (Instruction::isCommutative(opcode) && (a.is_numeral() || (!b.is_numeral() && a.id() > b.id())))
        std::swap(a, b);
    switch (opcode) {
    case Instruction::Add:
        return a + b;
    case Instruction::Sub:
        return a - b;
    case Instruction::Mul:
        return a * b;
    case Instruction::UDiv:
        return z3::udiv(a, b);
    case Instruction::SDiv:
        return a / b;
    case Instruction::URem:
        return z3::urem(a, b);
    case Instruction::SRem:
        return z3::srem(a, b);
    case Instruction::And:
        return a & b;
    case Instruction::Or:
        return a | b;
    case Instruction::Xor:
        return a ^ b;
    case Instruction::Shl:
        return z3::shl(a, b);
    case Instruction::LShr:
        return z3::lshr(a, b);
    default:
        return z3::ashr(a, b);
    }
}

/// Whether the result differs from that in a type which is wide enough.
Term wraps(unsigned opcode, Term a, Term b, bool isSigned) {
    const unsigned width = widthOf(a);
    if (opcode == Instruction::Shl)
        return differs(folded(arithmetic(isSigned ? Instruction::AShr : Instruction::LShr, folded(z3::shl(a, b)), b)),
                       a);
    if (Instruction::isCommutative(opcode) && a.id() > b.id())
        std::swap(a, b);
    const unsigned wide = opcode == Instruction::Mul ? 2 * width : width + 1;
    return differs(folded(arithmetic(opcode, resized(a, wide, isSigned), resized(b, wide, isSigned))),
                   resized(folded(arithmetic(opcode, a, b)), wide, isSigned));
}

bool isHidden(const Step& step, unsigned opcode, const Term& a, const Term& b) {
    return step.world.options().hidesArithmetic && !b.is_numeral() &&
           (Instruction::isIntDivRem(opcode) || (opcode == Instruction::Mul && !a.is_numeral()));
}

Term hidden(const char* name, unsigned opcode, Term a, Term b, const z3::sort& result) {
    if (Instruction::isCommutative(opcode) && a.id() > b.id())
        std::swap(a, b);
    return unknown(name, {a, b}, result);
}

Term computed(Step& step, unsigned opcode, const Term& a, const Term& b) {
    return isHidden(step, opcode, a, b) ? hidden(Instruction::getOpcodeName(opcode), opcode, a, b, a.get_sort())
                                        : folded(arithmetic(opcode, a, b));
}

Term overflows(Step& step, unsigned opcode, const Term& a, const Term& b, bool isSigned) {
    return isHidden(step, opcode, a, b) ? hidden(isSigned ? "mul.nsw" : "mul.nuw", opcode, a, b, smt().bool_sort())
                                        : wraps(opcode, a, b, isSigned);
}

Lane binaryLane(Step& step, const Instruction& instruction, Inputs in) {
    const unsigned opcode = instruction.getOpcode();
    const Term &a = in[0].bits, &b = in[1].bits;
    const unsigned width = widthOf(a);
    const Term zero = number(0, width);
    const bool isSignedDivision = opcode == Instruction::SDiv || opcode == Instruction::SRem;
    if (instruction.isIntDivRem()) {
        step.fault(in[1].poison, "divides by poison");
        step.fault(equal(b, zero), "divides by zero");
    }
    if (isSignedDivision)
        step.fault(both(equal(b, number(llvm::APInt::getAllOnes(width))),
                        either(in[0].poison, equal(a, number(llvm::APInt::getSignedMinValue(width))))),
                   "divides the smallest number, or poison, by -1");
    Lane result{computed(step, opcode, a, b)};
    if (instruction.isShift())
        result = step.poisoned(result, no(isLess(b, number(width, width), false)), "a shift by the width or more");
    if (llvm::isa<llvm::OverflowingBinaryOperator>(instruction) && instruction.hasNoSignedWrap())
        result = step.poisoned(result, overflows(step, opcode, a, b, true), "the `nsw`");
    if (llvm::isa<llvm::OverflowingBinaryOperator>(instruction) && instruction.hasNoUnsignedWrap())
        result = step.poisoned(result, overflows(step, opcode, a, b, false), "the `nuw`");
    if (llvm::isa<llvm::PossiblyExactOperator>(instruction) && instruction.isExact())
        result = step.poisoned(
            result,
            instruction.isShift()
                ? differs(folded(z3::shl(result.bits, b)), a)
                : differs(computed(step, isSignedDivision ? Instruction::SRem : Instruction::URem, a, b), zero),
            "the `exact`");
    if (const auto* disjunction = llvm::dyn_cast<llvm::PossiblyDisjointInst>(&instruction);
        disjunction && disjunction->isDisjoint())
        result = step.poisoned(result, differs(folded(a & b), zero), "the `disjoint`");
    return result;
}

Term isNegative(const Term& bits) {
    return isLess(bits, number(0, widthOf(bits)), true);
}

Lane comparedLane(Step& step, const llvm::ICmpInst& comparison, Inputs in) {
    const Term &a = in[0].bits, &b = in[1].bits;
    const llvm::CmpInst::Predicate predicate = comparison.getPredicate();
    const bool isSigned = comparison.isSigned();
    const Term holds = comparison.isEquality() ? (predicate == llvm::CmpInst::ICMP_EQ ? equal(a, b) : differs(a, b))
                       : llvm::ICmpInst::isLT(predicate) ? isLess(a, b, isSigned)
                       : llvm::ICmpInst::isGT(predicate) ? isLess(b, a, isSigned)
                       : llvm::ICmpInst::isLE(predicate) ? no(isLess(b, a, isSigned))
                                                         : no(isLess(a, b, isSigned));
    return step.poisoned({bitOf(holds)},
                         comparison.hasSameSign() ? differs(isNegative(a), isNegative(b)) : truth(false),
                         "the `samesign`");
}

Lane resizedLane(Step& step, const Instruction& cast, const Term& bits) {
    Lane result{resized(bits, cast.getType()->getScalarSizeInBits(), llvm::isa<llvm::SExtInst>(cast))};
    if (llvm::isa<llvm::ZExtInst>(cast) && cast.hasNonNeg())
        return step.poisoned(result, isNegative(bits), "the `nneg`");
    if (llvm::isa<llvm::TruncInst>(cast) && cast.hasNoSignedWrap())
        result = step.poisoned(result, differs(resized(result.bits, widthOf(bits), true), bits), "the `nsw`");
    if (llvm::isa<llvm::TruncInst>(cast) && cast.hasNoUnsignedWrap())
        result = step.poisoned(result, differs(resized(result.bits, widthOf(bits)), bits), "the `nuw`");
    return result;
}

Term reversed(const Term& bits, unsigned unit) {
    std::vector<Term> parts;
    for (unsigned high = widthOf(bits); high > 0; high -= unit)
        parts.push_back(slice(bits, high - unit, unit));
    return joined(parts);
}

Term trailingZeros(const Term& bits) {
    const unsigned width = widthOf(bits);
    Term count = number(width, width);
    for (unsigned index = width; index-- > 0;)
        count = choose(isSet(slice(bits, index, 1)), number(index, width), count);
    return count;
}

/// Summed as a tree, as bit tricks do it.
Term population(const Term& bits) {
    const unsigned width = widthOf(bits);
    if (width == 1)
        return bits;
    const unsigned sum = std::bit_width(width);
    return resized(population(slice(bits, 0, width / 2)), sum) +
           resized(population(slice(bits, width / 2, width - (width / 2))), sum);
}

Term extreme(intrinsic::ID id, const Term& a, const Term& b) {
    const bool isSigned = llvm::is_contained(
        {intrinsic::smin, intrinsic::smax, intrinsic::vector_reduce_smin, intrinsic::vector_reduce_smax}, id);
    const bool isMinimum = llvm::is_contained(
        {intrinsic::smin, intrinsic::umin, intrinsic::vector_reduce_smin, intrinsic::vector_reduce_umin}, id);
    return isMinimum ? choose(isLess(a, b, isSigned), a, b) : choose(isLess(a, b, isSigned), b, a);
}

Term saturated(unsigned opcode, bool isSigned, const Term& a, const Term& b) {
    const unsigned width = widthOf(a);
    const Term limit =
        isSigned ? choose(isNegative(a), number(llvm::APInt::getSignedMinValue(width)),
                          number(llvm::APInt::getSignedMaxValue(width)))
                 : number(opcode == Instruction::Sub ? llvm::APInt(width, 0) : llvm::APInt::getAllOnes(width));
    return choose(wraps(opcode, a, b, isSigned), limit, arithmetic(opcode, a, b));
}

Term funnel(bool isLeft, const Term& high, const Term& low, const Term& amount) {
    const unsigned width = widthOf(high);
    const Term shift = folded(z3::urem(resized(amount, 2 * width), number(width, 2 * width)));
    const Term whole = z3::concat(high, low);
    return isLeft ? slice(z3::shl(whole, shift), width, width) : slice(z3::lshr(whole, shift), 0, width);
}

/// Nothing unless the intrinsic works lane by lane on integers.
std::optional<Lane> intrinsicLane(Step& step, const llvm::IntrinsicInst& call, Inputs in) {
    const intrinsic::ID id = call.getIntrinsicID();
    const Term &a = in[0].bits, &b = in.back().bits;
    const unsigned width = widthOf(a);
    if (const auto* saturating = llvm::dyn_cast<llvm::SaturatingInst>(&call))
        return Lane{saturated(saturating->getBinaryOp(), saturating->isSigned(), a, b)};
    if (llvm::isa<llvm::MinMaxIntrinsic>(call))
        return Lane{extreme(id, a, b)};
    switch (id) {
    case intrinsic::abs:
        return step.poisoned({choose(isNegative(a), -a, a)},
                             both(isSet(b), equal(a, number(llvm::APInt::getSignedMinValue(width)))),
                             "the `true` of llvm.abs");
    case intrinsic::ctlz:
    case intrinsic::cttz:
        return step.poisoned({trailingZeros(id == intrinsic::ctlz ? reversed(a, 1) : a)},
                             both(isSet(b), equal(a, number(0, width))), "counting the zeros of 0");
    case intrinsic::ctpop:
        return Lane{resized(population(a), width)};
    case intrinsic::bswap:
    case intrinsic::bitreverse:
        return Lane{reversed(a, id == intrinsic::bswap ? 8 : 1)};
    case intrinsic::fshl:
    case intrinsic::fshr:
        return Lane{funnel(id == intrinsic::fshl, a, in[1].bits, b)};
    case intrinsic::sshl_sat:
    case intrinsic::ushl_sat:
        return step.poisoned({saturated(Instruction::Shl, id == intrinsic::sshl_sat, a, b)},
                             no(isLess(b, number(width, width), false)), "a shift by the width or more");
    case intrinsic::scmp:
    case intrinsic::ucmp: {
        const unsigned result = call.getType()->getScalarSizeInBits();
        return Lane{choose(isLess(a, b, id == intrinsic::scmp), number(llvm::APInt::getAllOnes(result)),
                           choose(equal(a, b), number(0, result), number(1, result)))};
    }
    default:
        return std::nullopt;
    }
}

std::optional<Lanes> reduced(Step& step, intrinsic::ID id) {
    static const llvm::DenseMap<intrinsic::ID, unsigned> opcodes{{intrinsic::vector_reduce_add, Instruction::Add},
                                                                 {intrinsic::vector_reduce_mul, Instruction::Mul},
                                                                 {intrinsic::vector_reduce_and, Instruction::And},
                                                                 {intrinsic::vector_reduce_or, Instruction::Or},
                                                                 {intrinsic::vector_reduce_xor, Instruction::Xor},
                                                                 {intrinsic::vector_reduce_smin, 0},
                                                                 {intrinsic::vector_reduce_smax, 0},
                                                                 {intrinsic::vector_reduce_umin, 0},
                                                                 {intrinsic::vector_reduce_umax, 0}};
    const auto found = opcodes.find(id);
    if (found == opcodes.end())
        return std::nullopt;
    const Lanes lanes = step.operand(0);
    Lane total = lanes.front();
    for (const Lane& lane : llvm::drop_begin(lanes))
        total = {found->second == 0 ? extreme(id, total.bits, lane.bits)
                                    : arithmetic(found->second, total.bits, lane.bits),
                 either(total.poison, lane.poison)};
    return Lanes{total};
}

} // namespace

std::optional<Lanes> encodeInteger(Step& step) {
    const auto& instruction = llvm::cast<Instruction>(step.place);
    if (instruction.isBinaryOp() && instruction.getType()->isIntOrIntVectorTy())
        return mapLanes(step, 2, [&](Inputs in) { return binaryLane(step, instruction, in); });
    if (const auto* comparison = llvm::dyn_cast<llvm::ICmpInst>(&instruction))
        return mapLanes(step, 2, [&](Inputs in) { return comparedLane(step, *comparison, in); });
    if (llvm::isa<llvm::TruncInst, llvm::ZExtInst, llvm::SExtInst>(instruction))
        return mapLanes(step, 1, [&](Inputs in) { return resizedLane(step, instruction, in[0].bits); });
    return std::nullopt;
}

std::optional<Lanes> encodeIntegerIntrinsic(Step& step, const llvm::IntrinsicInst& call) {
    if (const auto* checked = llvm::dyn_cast<llvm::WithOverflowInst>(&call)) {
        const unsigned opcode = checked->getBinaryOp();
        Lanes lanes = mapLanes(step, 2, [&](Inputs in) { return Lane{arithmetic(opcode, in[0].bits, in[1].bits)}; });
        llvm::append_range(lanes, mapLanes(step, 2, [&](Inputs in) {
                               return Lane{bitOf(wraps(opcode, in[0].bits, in[1].bits, checked->isSigned()))};
                           }));
        return lanes;
    }
    if (std::optional<Lanes> total = reduced(step, call.getIntrinsicID()))
        return total;
    const auto isInteger = [](const llvm::Value* value) { return value->getType()->isIntOrIntVectorTy(); };
    if (call.arg_empty() || !isInteger(&call) || !llvm::all_of(call.args(), isInteger))
        return std::nullopt;
    bool isKnown = true;
    Lanes lanes = mapLanes(step, call.arg_size(), [&](Inputs in) {
        const std::optional<Lane> lane = intrinsicLane(step, call, in);
        isKnown &= lane.has_value();
        return lane.value_or(Lane());
    });
    return isKnown ? std::optional(std::move(lanes)) : std::nullopt;
}

} // namespace irloom::prove
