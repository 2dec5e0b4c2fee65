#include "codegen/worker/step/library/Library.h"
#include "codegen/worker/step/ops/Families.h"

#include <llvm/ADT/APSInt.h>
#include <llvm/IR/IntrinsicInst.h>

#include <cmath>

namespace irloom::step {

namespace {

using llvm::APFloat;
using llvm::APInt;
using llvm::Instruction;
using Numbers = llvm::ArrayRef<APFloat>;
namespace intrinsic = llvm::Intrinsic;

constexpr auto nearest = APFloat::rmNearestTiesToEven;

bool breaksFlags(const Instruction& instruction, const APFloat& number) {
    return llvm::isa<llvm::FPMathOperator>(instruction) &&
           ((instruction.hasNoNaNs() && number.isNaN()) || (instruction.hasNoInfs() && number.isInfinity()));
}

/// For a result of any type from floating-point operands of one type.
const Op* mapNumbers(Machine& machine, const Op& op, Cell* cells, unsigned arity,
                     llvm::function_ref<Computed(Numbers)> compute) {
    const Execution run(machine, op, cells);
    const llvm::fltSemantics& semantics = run.typeOf(0).getScalarType()->getFltSemantics();
    return run.mapLanes(arity, [&](llvm::ArrayRef<APInt> in) -> Computed {
        const auto numbers =
            llvm::to_vector(llvm::map_range(in, [&](const APInt& bits) { return APFloat(semantics, bits); }));
        const auto breaks = [&](const APFloat& number) { return breaksFlags(op.instruction(), number); };
        const Computed value = llvm::any_of(numbers, breaks) ? Computed() : compute(numbers);
        return value && run.resultType().isFPOrFPVectorTy() && breaks(APFloat(semantics, *value)) ? Computed() : value;
    });
}

APFloat arithmetic(unsigned opcode, APFloat a, const APFloat& b) {
    switch (opcode) {
    case Instruction::FAdd:
        return a + b;
    case Instruction::FSub:
        return a - b;
    case Instruction::FMul:
        return a * b;
    case Instruction::FDiv:
        return a / b;
    default:
        a.mod(b);
        return a;
    }
}

const Op* floatBinary(Machine& machine, const Op& op, Cell* cells) {
    return mapNumbers(machine, op, cells, 2, [&](Numbers in) {
        return arithmetic(op.instruction().getOpcode(), in[0], in[1]).bitcastToAPInt();
    });
}

const Op* floatCompare(Machine& machine, const Op& op, Cell* cells) {
    return mapNumbers(machine, op, cells, 2, [&](Numbers in) {
        return APInt(1, llvm::FCmpInst::compare(in[0], in[1], op.instruction<llvm::FCmpInst>().getPredicate()));
    });
}

template <unsigned Arity, APFloat (*Compute)(Numbers)>
const Op* exactly(Machine& machine, const Op& op, Cell* cells) {
    return mapNumbers(machine, op, cells, Arity, [](Numbers in) { return Compute(in).bitcastToAPInt(); });
}

template <APFloat (*Choose)(const APFloat&, const APFloat&)>
APFloat chosen(Numbers in) {
    return Choose(in[0], in[1]);
}

template <llvm::RoundingMode Mode>
APFloat rounded(Numbers in) {
    APFloat number = in[0];
    number.roundToIntegral(Mode);
    return number;
}

template <llvm::RoundingMode Mode, bool IsUnsigned = false>
const Op* roundToInteger(Machine& machine, const Op& op, Cell* cells) {
    return mapNumbers(machine, op, cells, 1, [&](Numbers in) {
        llvm::APSInt value(laneWidth(*op.instruction().getType()), IsUnsigned);
        bool isExact = false;
        in[0].convertToInteger(value, Mode, &isExact);
        return value;
    });
}

APFloat negated(Numbers in) {
    return -in[0];
}

APFloat magnitude(Numbers in) {
    return llvm::abs(in[0]);
}

APFloat withSign(Numbers in) {
    return APFloat::copySign(in[0], in[1]);
}

APFloat fused(Numbers in) {
    APFloat number = in[0];
    number.fusedMultiplyAdd(in[1], in[2], nearest);
    return number;
}

/// Either is allowed, and this is what the JIT's baseline x86-64 code does.
APFloat unfused(Numbers in) {
    return (in[0] * in[1]) + in[2];
}

APFloat throughLibm(llvm::StringRef name, const APFloat& x, const APFloat& y) {
    const std::optional<APFloat> value = computeByLibm(name, x, y);
    if (!value)
        unsupported(sentence("{0} on this type of number", name));
    return *value;
}

/// Through the C library's function of the same name.
const Op* byLibm(Machine& machine, const Op& op, Cell* cells) {
    const auto& call = op.instruction<llvm::IntrinsicInst>();
    const llvm::StringRef name = intrinsic::getBaseName(call.getIntrinsicID()).drop_front(strlen("llvm."));
    return mapNumbers(machine, op, cells, call.arg_size(),
                      [&](Numbers in) { return throughLibm(name, in.front(), in.back()).bitcastToAPInt(); });
}

const Op* inTwoParts(Machine& machine, const Op& op, Cell* cells) {
    const Execution run(machine, op, cells);
    const intrinsic::ID id = op.instruction<llvm::IntrinsicInst>().getIntrinsicID();
    const unsigned secondWidth = laneWidth(*run.resultType().getStructElementType(1));
    const auto partsOf = [&](const APInt& bits) -> std::array<APInt, 2> {
        const APFloat x(run.typeOf(0).getScalarType()->getFltSemantics(), bits);
        if (id == intrinsic::sincos)
            return {throughLibm("sin", x, x).bitcastToAPInt(), throughLibm("cos", x, x).bitcastToAPInt()};
        if (id == intrinsic::modf) {
            const APFloat whole = rounded<llvm::RoundingMode::TowardZero>(x);
            return {
                APFloat::copySign(x.isInfinity() ? APFloat::getZero(x.getSemantics()) : x - whole, x).bitcastToAPInt(),
                whole.bitcastToAPInt()};
        }
        int exponent = 0;
        const APFloat fraction = llvm::frexp(x, exponent, nearest);
        return {fraction.bitcastToAPInt(), APInt(64, x.isFinite() ? exponent : 0, true).sextOrTrunc(secondWidth)};
    };
    for (unsigned index = 0; index < laneCount(run.typeOf(0)); ++index) {
        const Lane input = run.lane(0, index);
        writeLane(run.result(),
                  run.combine(input, laneWidth(run.typeOf(0)), [&](auto in) { return partsOf(in[0])[0]; }), index);
        writeLane(run.result() + cellCount(run.typeOf(0)),
                  run.combine(input, secondWidth, [&](auto in) { return partsOf(in[0])[1]; }), index);
    }
    return op.next();
}

/// These have an integer as their second operand.
const Op* withInteger(Machine& machine, const Op& op, Cell* cells) {
    const Execution run(machine, op, cells);
    const intrinsic::ID id = op.instruction<llvm::IntrinsicInst>().getIntrinsicID();
    return run.mapLanes(2, [&](llvm::ArrayRef<APInt> in) {
        APFloat base(run.typeOf(0).getScalarType()->getFltSemantics(), in[0]);
        const std::int64_t number = in[1].getSExtValue();
        if (id == intrinsic::is_fpclass)
            return APInt(1, (base.classify() & static_cast<llvm::FPClassTest>(number)) != llvm::fcNone);
        if (id == intrinsic::ldexp)
            return llvm::scalbn(base, static_cast<int>(number), nearest).bitcastToAPInt();
        APFloat power = APFloat::getOne(base.getSemantics());
        for (std::uint64_t left = in[1].abs().getZExtValue(); left > 0; left /= 2, base = base * base)
            power = left % 2 != 0 ? power * base : power;
        return (number < 0 ? APFloat::getOne(base.getSemantics()) / power : power).bitcastToAPInt();
    });
}

const Op* reduceFloats(Machine& machine, const Op& op, Cell* cells) {
    const Execution run(machine, op, cells);
    const auto& call = op.instruction<llvm::IntrinsicInst>();
    const unsigned vector = call.arg_size() - 1;
    std::vector<Lane> lanes(vector, run.lane(0));
    for (unsigned index = 0; index < laneCount(run.typeOf(vector)); ++index)
        lanes.push_back(run.lane(vector, index));
    writeLane(run.result(), run.combine(lanes, laneWidth(run.resultType()), [&](llvm::ArrayRef<APInt> in) {
        APFloat total(run.resultType().getFltSemantics(), in.front());
        for (const APInt& bits : in.drop_front()) {
            const APFloat each(total.getSemantics(), bits);
            const intrinsic::ID id = call.getIntrinsicID();
            total = id == intrinsic::vector_reduce_fadd       ? total + each
                    : id == intrinsic::vector_reduce_fmul     ? total * each
                    : id == intrinsic::vector_reduce_fmax     ? llvm::maxnum(total, each)
                    : id == intrinsic::vector_reduce_fmaximum ? llvm::maximum(total, each)
                    : id == intrinsic::vector_reduce_fminimum ? llvm::minimum(total, each)
                                                              : llvm::minnum(total, each);
        }
        return total.bitcastToAPInt();
    }));
    return op.next();
}

template <class Float>
Float numberIn(const Cell& cell) {
    using Bits = std::conditional_t<sizeof(Float) == 4, std::uint32_t, std::uint64_t>;
    return std::bit_cast<Float>(static_cast<Bits>(cell.bits));
}

/// `first` says whether a flag makes NaN or infinity poison.
template <class Float, template <class> class Operation>
const Op* fastFloatBinary(Machine& machine, const Op& op, Cell* cells) {
    const Float b = numberIn<Float>(cells[op.b]);
    const Float value = Operation<Float>()(numberIn<Float>(cells[op.a]), b);
    if (cells[op.a].taint || cells[op.b].taint || (op.first != 0 && !(std::isfinite(value) && std::isfinite(b))))
        return op.runGeneral(machine, cells);
    cells[op.result] = {std::bit_cast<std::conditional_t<sizeof(Float) == 4, std::uint32_t, std::uint64_t>>(value)};
    return op.next();
}

/// A predicate's four bits stand for equal, greater, less and unordered.
template <class Float>
const Op* fastFloatCompare(Machine& machine, const Op& op, Cell* cells) {
    const Float a = numberIn<Float>(cells[op.a]);
    const Float b = numberIn<Float>(cells[op.b]);
    if (cells[op.a].taint || cells[op.b].taint || (op.first != 0 && !(std::isfinite(a) && std::isfinite(b))))
        return op.runGeneral(machine, cells);
    cells[op.result] = {(op.second >> (a == b ? 0 : a > b ? 1 : a < b ? 2 : 3)) & 1};
    return op.next();
}

/// clang makes this of every `a * b + c`.
template <class Float>
const Op* fastMultiplyAdd(Machine& machine, const Op& op, Cell* cells) {
    // Through memory, so that the compiler does not fuse the two.
    const volatile Float product = numberIn<Float>(cells[op.a]) * numberIn<Float>(cells[op.b]);
    const Float value = product + numberIn<Float>(cells[op.c]);
    if (cells[op.a].taint || cells[op.b].taint || cells[op.c].taint || !std::isfinite(value))
        return op.runGeneral(machine, cells);
    cells[op.result] = {std::bit_cast<std::conditional_t<sizeof(Float) == 4, std::uint32_t, std::uint64_t>>(value)};
    return op.next();
}

template <class Float>
Handler fastHandlerFor(unsigned opcode) {
    switch (opcode) {
    case Instruction::FAdd:
        return fastFloatBinary<Float, std::plus>;
    case Instruction::FSub:
        return fastFloatBinary<Float, std::minus>;
    case Instruction::FMul:
        return fastFloatBinary<Float, std::multiplies>;
    case Instruction::FDiv:
        return fastFloatBinary<Float, std::divides>;
    case Instruction::FCmp:
        return fastFloatCompare<Float>;
    default:
        return nullptr;
    }
}

} // namespace

void decodeFloat(Op& op, Detail& detail) {
    const Instruction& instruction = *detail.instruction;
    const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
    if (call && call->getIntrinsicID() == intrinsic::fmuladd &&
        (call->getType()->isFloatTy() || call->getType()->isDoubleTy()))
        op.run = call->getType()->isFloatTy() ? fastMultiplyAdd<float> : fastMultiplyAdd<double>;
    const auto* comparison = llvm::dyn_cast<llvm::FCmpInst>(&instruction);
    if (!comparison &&
        !((instruction.isBinaryOp() || instruction.isUnaryOp()) && instruction.getType()->isFPOrFPVectorTy()))
        return;
    detail.general = comparison ? floatCompare : instruction.isUnaryOp() ? exactly<1, negated> : floatBinary;
    op.first = instruction.hasPoisonGeneratingFlags() ? 1 : 0;
    op.second = comparison ? comparison->getPredicate() : llvm::CmpInst::FCMP_FALSE;
    if (const llvm::Type& type = *instruction.getOperand(0)->getType(); type.isFloatTy() || type.isDoubleTy())
        op.run = type.isFloatTy() ? fastHandlerFor<float>(instruction.getOpcode())
                                  : fastHandlerFor<double>(instruction.getOpcode());
}

Handler floatIntrinsic(intrinsic::ID id) {
    using enum llvm::RoundingMode;
    static const llvm::DenseMap<intrinsic::ID, Handler> handlers{
        {intrinsic::fabs, exactly<1, magnitude>},
        {intrinsic::copysign, exactly<2, withSign>},
        {intrinsic::fma, exactly<3, fused>},
        {intrinsic::fmuladd, exactly<3, unfused>},
        {intrinsic::minnum, exactly<2, chosen<llvm::minnum>>},
        {intrinsic::maxnum, exactly<2, chosen<llvm::maxnum>>},
        {intrinsic::minimum, exactly<2, chosen<llvm::minimum>>},
        {intrinsic::maximum, exactly<2, chosen<llvm::maximum>>},
        {intrinsic::floor, exactly<1, rounded<TowardNegative>>},
        {intrinsic::ceil, exactly<1, rounded<TowardPositive>>},
        {intrinsic::trunc, exactly<1, rounded<TowardZero>>},
        {intrinsic::round, exactly<1, rounded<NearestTiesToAway>>},
        {intrinsic::roundeven, exactly<1, rounded<nearest>>},
        {intrinsic::rint, exactly<1, rounded<nearest>>},
        {intrinsic::nearbyint, exactly<1, rounded<nearest>>},
        {intrinsic::lround, roundToInteger<NearestTiesToAway>},
        {intrinsic::llround, roundToInteger<NearestTiesToAway>},
        {intrinsic::lrint, roundToInteger<nearest>},
        {intrinsic::llrint, roundToInteger<nearest>},
        {intrinsic::fptosi_sat, roundToInteger<TowardZero>},
        {intrinsic::fptoui_sat, roundToInteger<TowardZero, true>},
        {intrinsic::minimumnum, exactly<2, chosen<llvm::minimumnum>>},
        {intrinsic::maximumnum, exactly<2, chosen<llvm::maximumnum>>},
        {intrinsic::vector_reduce_fmaximum, reduceFloats},
        {intrinsic::vector_reduce_fminimum, reduceFloats},
        {intrinsic::frexp, inTwoParts},
        {intrinsic::modf, inTwoParts},
        {intrinsic::sincos, inTwoParts},
        {intrinsic::is_fpclass, withInteger},
        {intrinsic::ldexp, withInteger},
        {intrinsic::powi, withInteger},
        {intrinsic::vector_reduce_fadd, reduceFloats},
        {intrinsic::vector_reduce_fmul, reduceFloats},
        {intrinsic::vector_reduce_fmax, reduceFloats},
        {intrinsic::vector_reduce_fmin, reduceFloats}};
    if (const Handler handler = handlers.lookup(id))
        return handler;
    return isInLibm(intrinsic::getBaseName(id).drop_front(strlen("llvm."))) ? byLibm : nullptr;
}

} // namespace irloom::step
