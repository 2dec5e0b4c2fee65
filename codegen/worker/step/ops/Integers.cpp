#include "codegen/worker/step/ops/Families.h"
#include "codegen/worker/step/ops/IntegerRules.h"

#include <llvm/IR/Operator.h>

namespace irloom::step {

namespace {

using llvm::APInt;
using llvm::Instruction;

void checkDivision(const Execution& run, const Instruction& instruction, unsigned lane) {
    const APInt divisor = run.defined(1, "the divisor", lane);
    if (divisor.isZero())
        undefinedBehaviour("this divides by zero.");
    const bool isSigned = instruction.getOpcode() == Instruction::SDiv || instruction.getOpcode() == Instruction::SRem;
    if (isSigned && divisor.isAllOnes() && run.defined(0, "what is divided by -1", lane).isMinSignedValue())
        undefinedBehaviour("this divides the smallest {0} by -1, and the quotient does not fit.",
                           nameOf(*run.resultType().getScalarType()));
}

/// Keeps each bit that is the same whatever the undefined bits are. Flags are not held against such a value, since
/// optimised code for bit fields computes with their uninitialised neighbours.
std::optional<Lane> withUndefinedBits(const Instruction& instruction, const Lane& a, const Lane& b) {
    using llvm::KnownBits;
    const Taint taint = undefinedAmong({a, b});
    if (!taint || (instruction.isShift() && (b.taint || b.bits.uge(a.bits.getBitWidth()))))
        return std::nullopt;
    const KnownBits x = knownBitsOf(a);
    const KnownBits y = knownBitsOf(b);
    switch (instruction.getOpcode()) {
    case Instruction::Add:
        return laneOf(KnownBits::add(x, y), taint);
    case Instruction::Sub:
        return laneOf(KnownBits::sub(x, y), taint);
    case Instruction::Mul:
        return laneOf(KnownBits::mul(x, y), taint);
    case Instruction::UDiv:
        return laneOf(KnownBits::udiv(x, y), taint);
    case Instruction::URem:
        return laneOf(KnownBits::urem(x, y), taint);
    case Instruction::And:
        return laneOf(x & y, taint);
    case Instruction::Or:
        return laneOf(x | y, taint);
    case Instruction::Xor:
        return laneOf(x ^ y, taint);
    case Instruction::Shl:
        return laneOf(KnownBits::shl(x, y), taint);
    case Instruction::LShr:
        return laneOf(KnownBits::lshr(x, y), taint);
    case Instruction::AShr:
        return laneOf(KnownBits::ashr(x, y), taint);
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
                                        [&](auto in) {
                                            return computeInteger(instruction.getOpcode(), integerFlagsOf(instruction),
                                                                  in[0], in[1]);
                                        }),
                  lane);
    }
    return op.next();
}

const Op* compare(Machine& machine, const Op& op, Cell* cells) {
    const auto& comparison = op.instruction<llvm::ICmpInst>();
    const Execution run(machine, op, cells);
    const auto exactly = [&](llvm::ArrayRef<APInt> in) -> Computed {
        if (comparison.hasSameSign() && in[0].isNegative() != in[1].isNegative())
            return std::nullopt;
        return APInt(1, llvm::ICmpInst::compare(in[0], in[1], comparison.getPredicate()));
    };
    for (unsigned lane = 0; lane < laneCount(run.resultType()); ++lane) {
        const std::array inputs{run.lane(0, lane), run.lane(1, lane)};
        const std::optional<bool> decided =
            undefinedAmong(inputs)
                ? llvm::ICmpInst::compare(knownBitsOf(inputs[0]), knownBitsOf(inputs[1]), comparison.getPredicate())
                : std::nullopt;
        writeLane(run.result(), decided ? APInt(1, *decided) : run.combine(inputs, 1, exactly), lane);
    }
    return op.next();
}

/// The fast handlers hold the spare bits in `first`, and the flags in `second`.
template <unsigned Opcode>
const Op* fastBinary(Machine& machine, const Op& op, Cell* cells) {
    const Word a(cells[op.a].bits, op.first);
    const Word b(cells[op.b].bits, op.first);
    const bool mayBeUndefined = Instruction::isIntDivRem(Opcode) && (b.isZero() || b.isAllOnes());
    if (!cells[op.a].taint && !cells[op.b].taint && !mayBeUndefined) [[likely]] {
        if (const std::optional<Word> value = computeInteger(Opcode, op.second, a, b)) [[likely]] {
            cells[op.result] = {value->getLimitedValue()};
            return op.next();
        }
    }
    return op.runGeneral(machine, cells);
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
    op.second = integerFlagsOf(instruction);
    op.run = comparison ? fastCompareFor(comparison->getPredicate())
                        : fastBinaryFor<I::Add, I::Sub, I::Mul, I::UDiv, I::SDiv, I::URem, I::SRem, I::And, I::Or,
                                        I::Xor, I::Shl, I::LShr, I::AShr>(instruction.getOpcode());
}

} // namespace irloom::step
