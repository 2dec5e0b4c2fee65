#include "codegen/worker/step/ops/Families.h"

#include <llvm/IR/Operator.h>

namespace irloom::step {

namespace {

using llvm::APInt;
using llvm::Instruction;
using Wrapping = APInt (APInt::*)(const APInt&, bool&) const;

Computed wrapping(const Instruction& instruction, const APInt& a, const APInt& b, Wrapping asSigned,
                  Wrapping asUnsigned) {
    bool signedWrap = false;
    bool unsignedWrap = false;
    (void)(a.*asSigned)(b, signedWrap);
    APInt value = (a.*asUnsigned)(b, unsignedWrap);
    return (signedWrap && instruction.hasNoSignedWrap()) || (unsignedWrap && instruction.hasNoUnsignedWrap())
               ? Computed()
               : std::move(value);
}

Computed shift(const Instruction& instruction, const APInt& a, const APInt& amount) {
    if (amount.uge(a.getBitWidth()))
        return std::nullopt;
    if (instruction.getOpcode() == Instruction::Shl)
        return wrapping(instruction, a, amount, &APInt::sshl_ov, &APInt::ushl_ov);
    if (instruction.isExact() && amount.ugt(a.countr_zero()))
        return std::nullopt;
    return instruction.getOpcode() == Instruction::LShr ? a.lshr(amount) : a.ashr(amount);
}

Computed compute(const Instruction& instruction, const APInt& a, const APInt& b) {
    switch (instruction.getOpcode()) {
    case Instruction::Add:
        return wrapping(instruction, a, b, &APInt::sadd_ov, &APInt::uadd_ov);
    case Instruction::Sub:
        return wrapping(instruction, a, b, &APInt::ssub_ov, &APInt::usub_ov);
    case Instruction::Mul:
        return wrapping(instruction, a, b, &APInt::smul_ov, &APInt::umul_ov);
    case Instruction::UDiv:
        return instruction.isExact() && !a.urem(b).isZero() ? Computed() : a.udiv(b);
    case Instruction::SDiv:
        return instruction.isExact() && !a.srem(b).isZero() ? Computed() : a.sdiv(b);
    case Instruction::URem:
        return a.urem(b);
    case Instruction::SRem:
        return a.srem(b);
    case Instruction::And:
        return a & b;
    case Instruction::Or:
        return llvm::cast<llvm::PossiblyDisjointInst>(instruction).isDisjoint() && a.intersects(b) ? Computed() : a | b;
    case Instruction::Xor:
        return a ^ b;
    default:
        return shift(instruction, a, b);
    }
}

void checkDivision(const Execution& run, const Instruction& instruction, unsigned lane) {
    const APInt divisor = run.defined(1, "the divisor", lane);
    if (divisor.isZero())
        undefinedBehaviour("this divides by zero.");
    const bool isSigned = instruction.getOpcode() == Instruction::SDiv || instruction.getOpcode() == Instruction::SRem;
    if (isSigned && divisor.isAllOnes() && run.defined(0, "what is divided by -1", lane).isMinSignedValue())
        undefinedBehaviour("this divides the smallest {0} by -1, and the quotient does not fit.",
                           nameOf(*run.resultType().getScalarType()));
}

/// Bit by bit where that is exact, so that C's bit fields can be set one at a time in uninitialised memory.
std::optional<Lane> withUndefinedBits(const Instruction& instruction, const Lane& a, const Lane& b) {
    if (a.taint.isPoison() || b.taint.isPoison() || !(a.taint || b.taint))
        return std::nullopt;
    const Taint taint = a.taint ? a.taint : b.taint;
    const bool isPlainShift = !b.taint && b.bits.ult(a.bits.getBitWidth());
    switch (instruction.getOpcode()) {
    case Instruction::And:
        return Lane(a.bits & b.bits, (a.unknown | b.unknown) & (a.bits | a.unknown) & (b.bits | b.unknown), taint);
    case Instruction::Or:
        return Lane(a.bits | b.bits, (a.unknown | b.unknown) & ~(a.bits | b.bits), taint);
    case Instruction::Xor:
        return Lane(a.bits ^ b.bits, a.unknown | b.unknown, taint);
    case Instruction::Shl:
        return isPlainShift ? std::optional(Lane(a.bits.shl(b.bits), a.unknown.shl(b.bits), taint)) : std::nullopt;
    case Instruction::LShr:
        return isPlainShift ? std::optional(Lane(a.bits.lshr(b.bits), a.unknown.lshr(b.bits), taint)) : std::nullopt;
    case Instruction::AShr:
        return isPlainShift ? std::optional(Lane(a.bits.ashr(b.bits), a.unknown.ashr(b.bits), taint)) : std::nullopt;
    case Instruction::Mul:
        return (a.bits | a.unknown).isZero() || (b.bits | b.unknown).isZero() ? std::optional(Lane(a.bits & b.bits))
                                                                              : std::nullopt;
    default:
        return std::nullopt;
    }
}

const Op* binary(Machine& machine, const Op& op, Cell* cells) {
    const Execution run(machine, op, cells);
    const Instruction& instruction = op.instruction();
    for (unsigned lane = 0; lane < laneCount(run.resultType()); ++lane) {
        if (instruction.isIntDivRem())
            checkDivision(run, instruction, lane);
        const std::array inputs{run.lane(0, lane), run.lane(1, lane)};
        const std::optional<Lane> partial = withUndefinedBits(instruction, inputs[0], inputs[1]);
        writeLane(run.result(),
                  partial ? *partial
                          : run.combine(inputs, laneWidth(run.resultType()),
                                        [&](auto in) { return compute(instruction, in[0], in[1]); }),
                  lane);
    }
    return op.next();
}

const Op* compare(Machine& machine, const Op& op, Cell* cells) {
    const auto& comparison = op.instruction<llvm::ICmpInst>();
    return Execution(machine, op, cells).mapLanes(2, [&](llvm::ArrayRef<APInt> in) -> Computed {
        if (comparison.hasSameSign() && in[0].isNegative() != in[1].isNegative())
            return std::nullopt;
        return APInt(1, llvm::ICmpInst::compare(in[0], in[1], comparison.getPredicate()));
    });
}

/// The fast handlers hold the spare bits in `first`, and these in `second`.
enum Promise : std::uint8_t { NoSignedWrap = 1, NoUnsignedWrap = 2, NoLostBits = 4 };

/// With `a` at the top of the word, the processor's own overflow is that of the narrower type.
template <unsigned Opcode>
bool wraps(std::uint64_t a, std::uint64_t b, const Op& op) {
    const auto overflows = [](auto x, auto y) {
        decltype(x) ignored = 0;
        return Opcode == Instruction::Add   ? __builtin_add_overflow(x, y, &ignored)
               : Opcode == Instruction::Sub ? __builtin_sub_overflow(x, y, &ignored)
                                            : __builtin_mul_overflow(x, y, &ignored);
    };
    const std::uint64_t top = a << op.first;
    const std::uint64_t other = Opcode == Instruction::Mul ? b : b << op.first;
    return ((op.second & NoSignedWrap) != 0 &&
            overflows(static_cast<std::int64_t>(top),
                      Opcode == Instruction::Mul ? toSigned(b, op.first) : static_cast<std::int64_t>(other))) ||
           ((op.second & NoUnsignedWrap) != 0 && overflows(top, other));
}

/// Nothing unless the case is plain.
template <unsigned Opcode>
std::optional<std::uint64_t> quickly(std::uint64_t a, std::uint64_t b, const Op& op) {
    using Result = std::optional<std::uint64_t>;
    const bool isExact = (op.second & NoLostBits) != 0;
    if constexpr (Opcode == Instruction::Add || Opcode == Instruction::Sub || Opcode == Instruction::Mul) {
        return wraps<Opcode>(a, b, op)      ? Result()
               : Opcode == Instruction::Add ? a + b
               : Opcode == Instruction::Sub ? a - b
                                            : a * b;
    } else if constexpr (Opcode == Instruction::UDiv || Opcode == Instruction::URem) {
        return b == 0 || (isExact && a % b != 0) ? Result() : Opcode == Instruction::UDiv ? a / b : a % b;
    } else if constexpr (Opcode == Instruction::SDiv || Opcode == Instruction::SRem) {
        const std::int64_t x = toSigned(a, op.first);
        const std::int64_t y = toSigned(b, op.first);
        return y == 0 || y == -1 || (isExact && x % y != 0) ? Result() : Opcode == Instruction::SDiv ? x / y : x % y;
    } else if constexpr (Opcode == Instruction::And || Opcode == Instruction::Or || Opcode == Instruction::Xor) {
        return isExact && (a & b) != 0      ? Result()
               : Opcode == Instruction::And ? a & b
               : Opcode == Instruction::Or  ? a | b
                                            : a ^ b;
    } else if constexpr (Opcode == Instruction::Shl) {
        return b >= 64 - op.first || (op.second != 0 &&
                                      (b + 1 == 64 - op.first || wraps<Instruction::Mul>(a, std::uint64_t(1) << b, op)))
                   ? Result()
                   : a << b;
    } else {
        return b >= 64 - op.first || (isExact && (a >> b) << b != a) ? Result()
               : Opcode == Instruction::LShr                         ? a >> b
                                                                     : toSigned(a, op.first) >> b;
    }
}

template <unsigned Opcode>
const Op* fastBinary(Machine& machine, const Op& op, Cell* cells) {
    const Cell& a = cells[op.a];
    const Cell& b = cells[op.b];
    const std::optional<std::uint64_t> value = a.taint || b.taint ? std::nullopt : quickly<Opcode>(a.bits, b.bits, op);
    if (!value)
        return op.runGeneral(machine, cells);
    cells[op.result] = {*value << op.first >> op.first};
    return op.next();
}

template <class Number, template <class> class Relation>
const Op* fastCompare(Machine& machine, const Op& op, Cell* cells) {
    const auto a = static_cast<std::int64_t>(cells[op.a].bits << op.first);
    const auto b = static_cast<std::int64_t>(cells[op.b].bits << op.first);
    if (cells[op.a].taint || cells[op.b].taint || (op.second != 0 && (a ^ b) < 0))
        return op.runGeneral(machine, cells);
    cells[op.result] = {Relation<Number>()(a, b)};
    return op.next();
}

template <unsigned... Opcodes>
Handler fastBinaryFor(unsigned opcode) {
    Handler found = nullptr;
    ((found = opcode == Opcodes ? fastBinary<Opcodes> : found), ...);
    return found;
}

Handler fastCompareFor(llvm::CmpInst::Predicate predicate) {
    using U = std::uint64_t;
    using S = std::int64_t;
    // In LLVM's order.
    static constexpr std::array<Handler, 10> handlers{fastCompare<U, std::equal_to>, fastCompare<U, std::not_equal_to>,
                                                      fastCompare<U, std::greater>,  fastCompare<U, std::greater_equal>,
                                                      fastCompare<U, std::less>,     fastCompare<U, std::less_equal>,
                                                      fastCompare<S, std::greater>,  fastCompare<S, std::greater_equal>,
                                                      fastCompare<S, std::less>,     fastCompare<S, std::less_equal>};
    return handlers.at(predicate - llvm::CmpInst::FIRST_ICMP_PREDICATE);
}

std::uint64_t promisesOf(const Instruction& instruction) {
    if (llvm::isa<llvm::OverflowingBinaryOperator>(instruction))
        return (instruction.hasNoSignedWrap() ? NoSignedWrap : 0) |
               (instruction.hasNoUnsignedWrap() ? NoUnsignedWrap : 0);
    return instruction.hasPoisonGeneratingFlags() ? NoLostBits : 0;
}

} // namespace

void decodeInteger(Op& op, Detail& detail) {
    const Instruction& instruction = *detail.instruction;
    const auto* comparison = llvm::dyn_cast<llvm::ICmpInst>(&instruction);
    if (!comparison && !(instruction.isBinaryOp() && instruction.getType()->isIntOrIntVectorTy()))
        return;
    llvm::Type& type = *instruction.getOperand(0)->getType();
    // The general handler would miss the sign of a narrow pointer, but only sees one that is tainted or in a vector.
    const bool hasNarrowSign =
        type.isPtrOrPtrVectorTy() && comparison->isSigned() && instruction.getDataLayout().getPointerSizeInBits() < 64;
    if (hasNarrowSign && type.isVectorTy())
        return;
    detail.general = comparison ? compare : binary;
    if (!isWord(type))
        return;
    using I = Instruction;
    op.first = 64 - instruction.getDataLayout().getTypeSizeInBits(&type);
    op.second = promisesOf(instruction);
    op.run = comparison ? fastCompareFor(comparison->getPredicate())
                        : fastBinaryFor<I::Add, I::Sub, I::Mul, I::UDiv, I::SDiv, I::URem, I::SRem, I::And, I::Or,
                                        I::Xor, I::Shl, I::LShr, I::AShr>(instruction.getOpcode());
}

} // namespace irloom::step
