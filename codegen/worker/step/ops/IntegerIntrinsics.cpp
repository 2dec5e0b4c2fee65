#include "codegen/worker/step/ops/Families.h"

#include <llvm/IR/IntrinsicInst.h>

#include <numeric>

namespace irloom::step {

namespace {

using llvm::APInt;
using Inputs = llvm::ArrayRef<APInt>;
namespace intrinsic = llvm::Intrinsic;

/// `width` is the result's.
using Rule = Computed (*)(Inputs in, unsigned width);

Computed threeWay(bool isLess, bool isGreater, unsigned width) {
    return APInt(width, int(isGreater) - int(isLess), true);
}

Rule ruleOf(intrinsic::ID id) {
    static const llvm::DenseMap<intrinsic::ID, Rule> rules{
        {intrinsic::smax, [](Inputs in, unsigned) -> Computed { return llvm::APIntOps::smax(in[0], in[1]); }},
        {intrinsic::smin, [](Inputs in, unsigned) -> Computed { return llvm::APIntOps::smin(in[0], in[1]); }},
        {intrinsic::umax, [](Inputs in, unsigned) -> Computed { return llvm::APIntOps::umax(in[0], in[1]); }},
        {intrinsic::umin, [](Inputs in, unsigned) -> Computed { return llvm::APIntOps::umin(in[0], in[1]); }},
        {intrinsic::abs,
         [](Inputs in, unsigned) { return in[1].isOne() && in[0].isMinSignedValue() ? Computed() : in[0].abs(); }},
        {intrinsic::ctlz,
         [](Inputs in, unsigned width) {
             return in[1].isOne() && in[0].isZero() ? Computed() : APInt(width, in[0].countl_zero());
         }},
        {intrinsic::cttz,
         [](Inputs in, unsigned width) {
             return in[1].isOne() && in[0].isZero() ? Computed() : APInt(width, in[0].countr_zero());
         }},
        {intrinsic::ctpop, [](Inputs in, unsigned width) -> Computed { return APInt(width, in[0].popcount()); }},
        {intrinsic::bswap, [](Inputs in, unsigned) -> Computed { return in[0].byteSwap(); }},
        {intrinsic::bitreverse, [](Inputs in, unsigned) -> Computed { return in[0].reverseBits(); }},
        {intrinsic::fshl,
         [](Inputs in, unsigned width) -> Computed {
             return in[0].concat(in[1]).shl(in[2].urem(width)).extractBits(width, width);
         }},
        {intrinsic::fshr,
         [](Inputs in, unsigned width) -> Computed {
             return in[0].concat(in[1]).extractBits(width, in[2].urem(width));
         }},
        {intrinsic::sadd_sat, [](Inputs in, unsigned) -> Computed { return in[0].sadd_sat(in[1]); }},
        {intrinsic::uadd_sat, [](Inputs in, unsigned) -> Computed { return in[0].uadd_sat(in[1]); }},
        {intrinsic::ssub_sat, [](Inputs in, unsigned) -> Computed { return in[0].ssub_sat(in[1]); }},
        {intrinsic::usub_sat, [](Inputs in, unsigned) -> Computed { return in[0].usub_sat(in[1]); }},
        {intrinsic::sshl_sat,
         [](Inputs in, unsigned width) { return in[1].uge(width) ? Computed() : in[0].sshl_sat(in[1]); }},
        {intrinsic::ushl_sat,
         [](Inputs in, unsigned width) { return in[1].uge(width) ? Computed() : in[0].ushl_sat(in[1]); }},
        {intrinsic::scmp,
         [](Inputs in, unsigned width) { return threeWay(in[0].slt(in[1]), in[0].sgt(in[1]), width); }},
        {intrinsic::ucmp,
         [](Inputs in, unsigned width) { return threeWay(in[0].ult(in[1]), in[0].ugt(in[1]), width); }},
    };
    return rules.lookup(id);
}

using Step = APInt (*)(const APInt&, const APInt&);

Step reductionOf(intrinsic::ID id) {
    using In = const APInt&;
    static const llvm::DenseMap<intrinsic::ID, Step> steps{
        {intrinsic::vector_reduce_add, [](In a, In b) { return a + b; }},
        {intrinsic::vector_reduce_mul, [](In a, In b) { return a * b; }},
        {intrinsic::vector_reduce_and, [](In a, In b) { return a & b; }},
        {intrinsic::vector_reduce_or, [](In a, In b) { return a | b; }},
        {intrinsic::vector_reduce_xor, [](In a, In b) { return a ^ b; }},
        {intrinsic::vector_reduce_smax, [](In a, In b) { return llvm::APIntOps::smax(a, b); }},
        {intrinsic::vector_reduce_smin, [](In a, In b) { return llvm::APIntOps::smin(a, b); }},
        {intrinsic::vector_reduce_umax, [](In a, In b) { return llvm::APIntOps::umax(a, b); }},
        {intrinsic::vector_reduce_umin, [](In a, In b) { return llvm::APIntOps::umin(a, b); }}};
    return steps.lookup(id);
}

/// Keeps each bit that is the same whatever the undefined bits are.
std::optional<Lane> withUndefinedInputs(intrinsic::ID id, llvm::ArrayRef<Lane> in) {
    using llvm::KnownBits;
    const Taint taint = undefinedAmong(in);
    if (!taint)
        return std::nullopt;
    const bool isFunnel = id == intrinsic::fshl || id == intrinsic::fshr;
    if (id == intrinsic::bswap || id == intrinsic::bitreverse || (isFunnel && !in[2].taint)) {
        // These only move bits, and so move the masks in the same way.
        auto bits = llvm::to_vector(llvm::map_range(in, [](const Lane& each) { return each.bits; }));
        const APInt moved = *ruleOf(id)(bits, bits[0].getBitWidth());
        for (unsigned index = 0; index < (isFunnel ? 2U : 1U); ++index)
            bits[index] = in[index].unknown;
        return Lane(moved, *ruleOf(id)(bits, bits[0].getBitWidth()), taint);
    }
    const auto choose = id == intrinsic::umin   ? KnownBits::umin
                        : id == intrinsic::umax ? KnownBits::umax
                        : id == intrinsic::smin ? KnownBits::smin
                        : id == intrinsic::smax ? KnownBits::smax
                                                : nullptr;
    return choose ? std::optional(laneOf(choose(knownBitsOf(in[0]), knownBitsOf(in[1])), taint)) : std::nullopt;
}

const Op* lanewise(Machine& machine, const Op& op, Cell* cells) {
    const Execution run(machine, op, cells);
    const auto& call = op.instruction<llvm::IntrinsicInst>();
    const Rule rule = ruleOf(call.getIntrinsicID());
    const unsigned width = laneWidth(run.resultType());
    for (unsigned index = 0; index < laneCount(run.resultType()); ++index) {
        llvm::SmallVector<Lane, 3> inputs;
        for (unsigned operand = 0; operand < call.arg_size(); ++operand)
            inputs.push_back(run.lane(operand, index));
        const std::optional<Lane> partial = withUndefinedInputs(call.getIntrinsicID(), inputs);
        writeLane(run.result(),
                  partial ? *partial : run.combine(inputs, width, [&](Inputs in) { return rule(in, width); }), index);
    }
    return op.next();
}

const Op* reduce(Machine& machine, const Op& op, Cell* cells) {
    const Execution run(machine, op, cells);
    const Step step = reductionOf(op.instruction<llvm::IntrinsicInst>().getIntrinsicID());
    std::vector<Lane> lanes;
    for (unsigned index = 0; index < laneCount(run.typeOf(0)); ++index)
        lanes.push_back(run.lane(0, index));
    writeLane(run.result(), run.combine(lanes, laneWidth(run.resultType()), [&](Inputs in) {
        return std::accumulate(in.begin() + 1, in.end(), in.front(), step);
    }));
    return op.next();
}

/// The index of the first lane that is not zero. Lanes past it do not matter.
const Op* firstSetLane(Machine& machine, const Op& op, Cell* cells) {
    const Execution run(machine, op, cells);
    const unsigned width = laneWidth(run.resultType());
    const unsigned count = laneCount(run.typeOf(0));
    unsigned index = 0;
    while (index < count && !run.lane(0, index).taint && run.lane(0, index).bits.isZero())
        ++index;
    if (index == count && cells[op.b].bits != 0)
        writeLane(run.result(), run.poison(width));
    else if (index < count && run.lane(0, index).bits.isZero())
        writeLane(run.result(), Lane::tainted(width, run.lane(0, index).taint));
    else
        writeLane(run.result(), APInt(64, index).zextOrTrunc(width));
    return op.next();
}

const Op* reverseLanes(Machine& machine, const Op& op, Cell* cells) {
    const Execution run(machine, op, cells);
    for (unsigned index = 0; index < laneCount(run.resultType()); ++index)
        writeLane(run.result(), run.lane(0, laneCount(run.resultType()) - 1 - index), index);
    return op.next();
}

template <APInt (APInt::*Operation)(const APInt&, bool&) const>
const Op* withOverflow(Machine& machine, const Op& op, Cell* cells) {
    const Execution run(machine, op, cells);
    for (unsigned index = 0; index < laneCount(run.typeOf(0)); ++index) {
        const std::array inputs{run.lane(0, index), run.lane(1, index)};
        bool overflows = false;
        writeLane(run.result(),
                  run.combine(inputs, laneWidth(run.typeOf(0)),
                              [&](Inputs in) { return (in[0].*Operation)(in[1], overflows); }),
                  index);
        writeLane(run.result() + cellCount(run.typeOf(0)),
                  run.combine(inputs, 1, [&](Inputs) { return APInt(1, overflows); }), index);
    }
    return op.next();
}

} // namespace

Handler integerIntrinsic(intrinsic::ID id) {
    static const llvm::DenseMap<intrinsic::ID, Handler> others{
        {intrinsic::experimental_cttz_elts, firstSetLane},
        {intrinsic::vector_reverse, reverseLanes},
        {intrinsic::sadd_with_overflow, withOverflow<&APInt::sadd_ov>},
        {intrinsic::uadd_with_overflow, withOverflow<&APInt::uadd_ov>},
        {intrinsic::ssub_with_overflow, withOverflow<&APInt::ssub_ov>},
        {intrinsic::usub_with_overflow, withOverflow<&APInt::usub_ov>},
        {intrinsic::smul_with_overflow, withOverflow<&APInt::smul_ov>},
        {intrinsic::umul_with_overflow, withOverflow<&APInt::umul_ov>}};
    if (ruleOf(id))
        return lanewise;
    return reductionOf(id) ? reduce : others.lookup(id);
}

} // namespace irloom::step
