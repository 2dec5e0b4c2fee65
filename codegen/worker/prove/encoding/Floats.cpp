#include "codegen/worker/prove/encoding/Step.h"

#include <llvm/Analysis/VectorUtils.h>

namespace irloom::prove {

// A number is held as its bits, since Z3's sort of floats has one NaN and LLVM has many.

namespace {

using llvm::APFloat;
using Numbers = llvm::ArrayRef<Term>;

Term made(Z3_ast term) {
    smt().check_error();
    return {smt(), term};
}

Term nearestEven() {
    return made(Z3_mk_fpa_rne(smt()));
}

/// One type of floating-point number.
class Format {
public:
    explicit Format(const llvm::Type& type)
        : m_width(type.getScalarSizeInBits()),
          m_fraction(APFloat::semanticsPrecision(type.getScalarType()->getFltSemantics()) - 1) {}

    unsigned width() const { return m_width; }
    z3::sort sort() const { return smt().fpa_sort(m_width - m_fraction - 1, m_fraction + 1); }
    Term sign(const Term& bits) const { return slice(bits, m_width - 1, 1); }
    Term withSign(const Term& bits, const Term& sign) const { return joined({slice(bits, 0, m_width - 1), sign}); }
    Term isZero(const Term& bits) const { return equal(slice(bits, 0, m_width - 1), number(0, m_width - 1)); }
    Term isInfinite(const Term& bits) const { return equal(slice(bits, 0, m_width - 1), infinity()); }
    Term isNaN(const Term& bits) const { return folded(z3::ugt(slice(bits, 0, m_width - 1), infinity())); }
    Term isTiny(const Term& bits) const {
        return folded(z3::ult(slice(bits, 0, m_width - 1), number(llvm::APInt::getOneBitSet(m_width - 1, m_fraction))));
    }
    Term isQuiet(const Term& bits) const { return isSet(slice(bits, m_fraction - 1, 1)); }
    Term quieted(const Term& bits) const {
        return folded(bits | number(llvm::APInt::getOneBitSet(m_width, m_fraction - 1)));
    }
    Term preferredNaN() const { return quieted(resized(infinity(), m_width)); }

    Term numberOf(const Term& bits) const { return made(Z3_mk_fpa_to_fp_bv(smt(), bits, sort())); }
    Term converted(const Term& other) const { return made(Z3_mk_fpa_to_fp_float(smt(), nearestEven(), other, sort())); }

    /// The NaN of another format, with as much of its payload as fits.
    Term payloadFrom(const Term& bits, const Format& other) const {
        const unsigned kept = std::min(m_fraction, other.m_fraction);
        Term fraction = slice(bits, other.m_fraction - kept, kept);
        if (kept < m_fraction)
            fraction = joined({number(0, m_fraction - kept), fraction});
        const Term nan = withSign(resized(fraction, m_width) | resized(infinity(), m_width), other.sign(bits));
        return choose(isNaN(nan), nan, quieted(nan));
    }

private:
    Term infinity() const { return number(llvm::APInt::getBitsSetFrom(m_width - 1, m_fraction)); }

    unsigned m_width;
    unsigned m_fraction;
};

/// As the Language Reference has it: of any sign, with the payload of an input, quieted or not, or with none.
Term chosenNaN(Step& step, const Format& format, Numbers inputs, const std::string& what) {
    const Term way = step.choice("nan " + what, inputs, number(0, 4));
    Term nan = format.preferredNaN();
    for (const Term& input : llvm::reverse(inputs))
        nan = choose(format.isNaN(input), input, nan);
    for (std::size_t index = 1; index <= inputs.size(); ++index) {
        const Term other =
            index < inputs.size() ? choose(format.isNaN(inputs[index]), inputs[index], nan) : format.preferredNaN();
        nan = choose(equal(slice(way, 2, 2), number(index < inputs.size() ? index : 3, 2)), other, nan);
    }
    nan = choose(isSet(slice(way, 1, 1)), format.quieted(nan), nan);
    return format.withSign(nan, folded(format.sign(nan) ^ slice(way, 0, 1)));
}

Term bitsOfResult(Step& step, const Format& format, const Term& result, Numbers inputs, const std::string& what) {
    return choose(made(Z3_mk_fpa_is_nan(smt(), result)), chosenNaN(step, format, inputs, what),
                  made(Z3_mk_fpa_to_ieee_bv(smt(), result)));
}

llvm::FastMathFlags flagsOf(const Step& step) {
    return llvm::isa<llvm::FPMathOperator>(step.place) ? llvm::cast<llvm::Instruction>(step.place).getFastMathFlags()
                                                       : llvm::FastMathFlags();
}

Term underNoSignedZeros(Step& step, const Format& format, const Term& bits) {
    if (!flagsOf(step).noSignedZeros())
        return bits;
    return choose(both(format.isZero(bits), step.choice("nsz", bits, truth(false))),
                  format.withSign(bits, ~format.sign(bits)), bits);
}

/// For a result that the Language Reference leaves partly open: the two sides can only be proved alike.
Term loosely(Step& step, const Term& exact, const Term& isOpen, Numbers inputs, const std::string& what) {
    step.doubt(isOpen, what);
    return choose(isOpen, step.choice(what, inputs, exact), exact);
}

/// Gives the operands' bits to `compute`, and applies the flags.
Lanes mapNumbers(Step& step, unsigned arity, llvm::function_ref<Term(Numbers)> compute) {
    const auto& instruction = llvm::cast<llvm::Instruction>(step.place);
    const Format from(*instruction.getOperand(0)->getType());
    const llvm::FastMathFlags flags = flagsOf(step);
    const bool givesNumber = instruction.getType()->isFPOrFPVectorTy();
    Lanes lanes = mapLanes(step, arity, [&](llvm::ArrayRef<Lane> in) {
        Lane result;
        std::vector<Term> inputs;
        for (const Lane& input : in) {
            result = step.poisoned(result, flags.noNaNs() ? from.isNaN(input.bits) : truth(false), "the `nnan`");
            result = step.poisoned(result, flags.noInfs() ? from.isInfinite(input.bits) : truth(false), "the `ninf`");
            inputs.push_back(givesNumber ? underNoSignedZeros(step, from, input.bits) : input.bits);
        }
        if (instruction.isCommutative() && givesNumber && inputs[0].id() > inputs[1].id())
            std::swap(inputs[0], inputs[1]);
        result.bits = compute(inputs);
        if (givesNumber &&
            (flags.allowReassoc() || flags.allowReciprocal() || flags.allowContract() || flags.approxFunc())) {
            std::string what = "the fast-math flags";
            llvm::raw_string_ostream(what) << flags;
            const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
            result.bits = loosely(step, result.bits, truth(true), inputs,
                                  what + " of " +
                                      (call ? call->getCalledOperand()->getName().str() : instruction.getOpcodeName()));
        }
        // The sign of a zero result is as open as that of a zero operand.
        if (givesNumber && flags.noSignedZeros())
            step.doubt(both(truth(step.isSource()), Format(*instruction.getType()).isZero(result.bits)),
                       "the sign of a zero under `nsz`");
        return result;
    });
    return givesNumber ? underFastMath(step, std::move(lanes), *instruction.getType(), false) : lanes;
}

using Operation = Z3_ast (*)(Z3_context, Z3_ast, Z3_ast, Z3_ast);

Term rounded(Step& step, const Format& format, Operation operation, const std::string& name, Numbers in) {
    if (step.world.options().hidesArithmetic && !(in[0].is_numeral() && in[1].is_numeral())) {
        const Term result = unknown(name, in, in[0].get_sort());
        return choose(format.isNaN(result), chosenNaN(step, format, in, name), result);
    }
    return bitsOfResult(
        step, format, made(operation(smt(), nearestEven(), format.numberOf(in[0]), format.numberOf(in[1]))), in, name);
}

Term compared(const Format& format, llvm::CmpInst::Predicate predicate, Numbers in) {
    const Term a = format.numberOf(in[0]);
    const Term b = format.numberOf(in[1]);
    // A predicate's four bits stand for these.
    const std::array cases{made(Z3_mk_fpa_eq(smt(), a, b)), a > b, a < b,
                           either(format.isNaN(in[0]), format.isNaN(in[1]))};
    Term holds = truth(false);
    for (const auto [index, each] : llvm::enumerate(cases))
        holds = either(holds, ((predicate >> index) & 1) != 0 ? each : truth(false));
    return bitOf(holds);
}

Lane toInteger(Step& step, const llvm::CastInst& cast, const Term& bits) {
    const bool isSigned = llvm::isa<llvm::FPToSIInst>(cast);
    const Format format(*cast.getSrcTy());
    const unsigned width = cast.getType()->getScalarSizeInBits();
    const Term toZero = made(Z3_mk_fpa_rtz(smt()));
    const Term whole = made(Z3_mk_fpa_round_to_integral(smt(), toZero, format.numberOf(bits)));
    const auto limit = [&](const llvm::APInt& bound) {
        APFloat nearest(cast.getSrcTy()->getScalarType()->getFltSemantics());
        nearest.convertFromAPInt(bound, isSigned, APFloat::rmTowardZero);
        return format.numberOf(number(nearest.bitcastToAPInt()));
    };
    const Term fits = whole >= limit(isSigned ? llvm::APInt::getSignedMinValue(width) : llvm::APInt(width, 0)) &&
                      whole <= limit(isSigned ? llvm::APInt::getSignedMaxValue(width) : llvm::APInt::getAllOnes(width));
    const Term value = made((isSigned ? Z3_mk_fpa_to_sbv : Z3_mk_fpa_to_ubv)(smt(), toZero, whole, width));
    return step.poisoned({choose(fits, value, number(0, width))}, !fits, "a number that does not fit the integer type");
}

Lane fromInteger(Step& step, const llvm::CastInst& cast, const Term& bits) {
    const bool isSigned = llvm::isa<llvm::SIToFPInst>(cast);
    // Widened, so that one conversion serves both kinds.
    const Term wide = resized(bits, widthOf(bits) + 2, isSigned);
    const Term value = made(Z3_mk_fpa_to_fp_signed(smt(), nearestEven(), wide, Format(*cast.getType()).sort()));
    return step.poisoned({made(Z3_mk_fpa_to_ieee_bv(smt(), value))},
                         !isSigned && cast.hasNonNeg() ? bits < 0 : truth(false), "the `nneg`");
}

Term extremum(Step& step, const Format& format, llvm::Intrinsic::ID id, Numbers in) {
    const bool isMinimum = id == llvm::Intrinsic::minimum || id == llvm::Intrinsic::minnum;
    const Term areZeros = both(format.isZero(in[0]), format.isZero(in[1]));
    const Term isLess = choose(areZeros, isSet(format.sign(in[0])), format.numberOf(in[0]) < format.numberOf(in[1]));
    const Term ordered = choose(isLess, in[isMinimum ? 0 : 1], in[isMinimum ? 1 : 0]);
    const std::string name = llvm::Intrinsic::getBaseName(id).str();
    if (id == llvm::Intrinsic::minimum || id == llvm::Intrinsic::maximum)
        return choose(either(format.isNaN(in[0]), format.isNaN(in[1])), chosenNaN(step, format, in, name), ordered);
    const auto signals = [&](const Term& bits) { return both(format.isNaN(bits), no(format.isQuiet(bits))); };
    const Term isOpen = either(both(areZeros, in[0] != in[1]), either(either(signals(in[0]), signals(in[1])),
                                                                      both(format.isNaN(in[0]), format.isNaN(in[1]))));
    return loosely(step, choose(format.isNaN(in[0]), in[1], choose(format.isNaN(in[1]), in[0], ordered)), isOpen, in,
                   "what " + name + " makes of zeros and NaNs");
}

std::optional<Term> roundingOf(llvm::Intrinsic::ID id) {
    const auto make =
        id == llvm::Intrinsic::floor   ? Z3_mk_fpa_rtn
        : id == llvm::Intrinsic::ceil  ? Z3_mk_fpa_rtp
        : id == llvm::Intrinsic::trunc ? Z3_mk_fpa_rtz
        : id == llvm::Intrinsic::round ? Z3_mk_fpa_rna
        : id == llvm::Intrinsic::roundeven || id == llvm::Intrinsic::rint || id == llvm::Intrinsic::nearbyint
            ? Z3_mk_fpa_rne
            : nullptr;
    return make ? std::optional(made(make(smt()))) : std::nullopt;
}

Term intrinsicNumber(Step& step, const llvm::IntrinsicInst& call, Numbers in) {
    namespace which = llvm::Intrinsic;
    const Format format(*call.getType());
    const which::ID id = call.getIntrinsicID();
    const std::string name = which::getBaseName(id).str();
    if (id == which::fabs || id == which::copysign)
        return format.withSign(in[0], id == which::fabs ? number(0, 1) : format.sign(in[1]));
    if (llvm::is_contained({which::minimum, which::maximum, which::minnum, which::maxnum}, id))
        return extremum(step, format, id, in);
    if (const std::optional<Term> mode = roundingOf(id))
        return bitsOfResult(step, format, made(Z3_mk_fpa_round_to_integral(smt(), *mode, format.numberOf(in[0]))), in,
                            name);
    const bool isHidden = step.world.options().hidesArithmetic;
    if (id == which::sqrt && !isHidden)
        return bitsOfResult(step, format, made(Z3_mk_fpa_sqrt(smt(), nearestEven(), format.numberOf(in[0]))), in, name);
    // Fused multiplication is too slow to decide, and the rest have no exact result.
    const auto fused = [&] {
        const Term result = unknown(name, in, in[0].get_sort());
        return choose(format.isNaN(result), chosenNaN(step, format, in, name), result);
    };
    if (id != which::fmuladd) {
        step.doubt(truth(true), "the exact result of " + name);
        return fused();
    }
    const Term fuses = step.choice(name, in, truth(false));
    step.doubt(step.isSource() ? truth(true) : fuses, "whether " + name + " rounds once or twice");
    std::array sum{rounded(step, format, Z3_mk_fpa_mul, "fmul", in.take_front(2)), in[2]};
    if (sum[0].id() > sum[1].id())
        std::swap(sum[0], sum[1]);
    return choose(fuses, fused(), rounded(step, format, Z3_mk_fpa_add, "fadd", sum));
}

} // namespace

Term isOfClass(const Term& bits, llvm::Type& type, llvm::FPClassTest classes) {
    const Format format(type);
    const auto has = [&](llvm::FPClassTest some) { return truth((classes & some) != llvm::fcNone); };
    const auto bySign = [&](llvm::FPClassTest some) {
        return choose(isSet(format.sign(bits)), has(some & llvm::fcNegative), has(some & llvm::fcPositive));
    };
    return choose(format.isNaN(bits), choose(format.isQuiet(bits), has(llvm::fcQNan), has(llvm::fcSNan)),
                  choose(format.isInfinite(bits), bySign(llvm::fcInf),
                         choose(format.isZero(bits), bySign(llvm::fcZero),
                                choose(format.isTiny(bits), bySign(llvm::fcSubnormal), bySign(llvm::fcNormal)))));
}

Lanes underFastMath(Step& step, Lanes lanes, llvm::Type& type, bool mayFlipZero) {
    const llvm::FastMathFlags flags = flagsOf(step);
    for (const auto& [lane, scalar] : llvm::zip_equal(lanes, scalarsOf(type))) {
        if (!flags.any() || !scalar->isFloatingPointTy())
            continue;
        const Format format(*scalar);
        lane = step.poisoned(lane, flags.noNaNs() ? format.isNaN(lane.bits) : truth(false), "the `nnan`");
        lane = step.poisoned(lane, flags.noInfs() ? format.isInfinite(lane.bits) : truth(false), "the `ninf`");
        if (mayFlipZero)
            lane.bits = underNoSignedZeros(step, format, lane.bits);
    }
    return lanes;
}

std::optional<Lanes> encodeFloat(Step& step) {
    using llvm::Instruction;
    const auto& instruction = llvm::cast<Instruction>(step.place);
    const auto format = [&] { return Format(*instruction.getOperand(0)->getType()); };
    const auto binary = [&](Operation operation) {
        return mapNumbers(
            step, 2, [&](Numbers in) { return rounded(step, format(), operation, instruction.getOpcodeName(), in); });
    };
    switch (instruction.getOpcode()) {
    case Instruction::FAdd:
        return binary(Z3_mk_fpa_add);
    case Instruction::FSub:
        return binary(Z3_mk_fpa_sub);
    case Instruction::FMul:
        return binary(Z3_mk_fpa_mul);
    case Instruction::FDiv:
        return binary(Z3_mk_fpa_div);
    case Instruction::FRem:
        step.doubt(truth(true), "the exact result of frem");
        return mapNumbers(step, 2, [&](Numbers in) {
            const Term result = unknown("frem", in, in[0].get_sort());
            return choose(format().isNaN(result), chosenNaN(step, format(), in, "frem"), result);
        });
    case Instruction::FNeg:
        return mapNumbers(step, 1, [&](Numbers in) { return format().withSign(in[0], ~format().sign(in[0])); });
    case Instruction::FCmp:
        return mapNumbers(step, 2, [&](Numbers in) {
            return compared(format(), llvm::cast<llvm::FCmpInst>(instruction).getPredicate(), in);
        });
    case Instruction::FPExt:
    case Instruction::FPTrunc:
        return mapNumbers(step, 1, [&](Numbers in) {
            const Format to(*instruction.getType());
            return bitsOfResult(step, to, to.converted(format().numberOf(in[0])), to.payloadFrom(in[0], format()),
                                "convert");
        });
    case Instruction::FPToSI:
    case Instruction::FPToUI:
        return mapLanes(step, 1, [&](llvm::ArrayRef<Lane> in) {
            return toInteger(step, llvm::cast<llvm::CastInst>(instruction), in[0].bits);
        });
    case Instruction::SIToFP:
    case Instruction::UIToFP:
        return mapLanes(step, 1, [&](llvm::ArrayRef<Lane> in) {
            return fromInteger(step, llvm::cast<llvm::CastInst>(instruction), in[0].bits);
        });
    default:
        return std::nullopt;
    }
}

std::optional<Lanes> encodeFloatIntrinsic(Step& step, const llvm::IntrinsicInst& call) {
    if (call.getIntrinsicID() == llvm::Intrinsic::is_fpclass) {
        const auto classes =
            static_cast<llvm::FPClassTest>(llvm::cast<llvm::ConstantInt>(call.getArgOperand(1))->getZExtValue());
        return mapLanes(step, 1, [&](llvm::ArrayRef<Lane> in) {
            return Lane{bitOf(isOfClass(in[0].bits, *call.getArgOperand(0)->getType(), classes))};
        });
    }
    const auto hasResultType = [&](const llvm::Value* each) { return each->getType() == call.getType(); };
    if (!call.getType()->isFPOrFPVectorTy() || call.arg_empty() || !llvm::all_of(call.args(), hasResultType) ||
        !call.doesNotAccessMemory() || !llvm::isTriviallyVectorizable(call.getIntrinsicID()))
        return std::nullopt;
    return mapNumbers(step, call.arg_size(), [&](Numbers in) { return intrinsicNumber(step, call, in); });
}

} // namespace irloom::prove
