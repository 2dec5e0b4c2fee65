#pragma once

#include <llvm/ADT/APInt.h>
#include <llvm/IR/Instruction.h>
#include <llvm/IR/Operator.h>

#include <optional>

namespace irloom::step {

/// An integer of at most 64 bits, with as much of `llvm::APInt`'s interface as `computeInteger` needs.
class Word {
public:
    /// `spare` is 64 less the width.
    Word(std::uint64_t bits, unsigned spare) : m_bits(bits), m_spare(spare) {}

    std::uint64_t getLimitedValue() const { return m_bits; }
    unsigned getBitWidth() const { return 64 - m_spare; }
    bool isZero() const { return m_bits == 0; }
    bool isAllOnes() const { return asSigned() == -1; }
    friend bool operator==(Word, Word) = default;

    Word operator+(Word other) const { return with(m_bits + other.m_bits); }
    Word operator-(Word other) const { return with(m_bits - other.m_bits); }
    Word operator*(Word other) const { return with(m_bits * other.m_bits); }
    Word operator&(Word other) const { return {m_bits & other.m_bits, m_spare}; }
    Word operator|(Word other) const { return {m_bits | other.m_bits, m_spare}; }
    Word operator^(Word other) const { return {m_bits ^ other.m_bits, m_spare}; }
    Word udiv(Word other) const { return {m_bits / other.m_bits, m_spare}; }
    Word urem(Word other) const { return {m_bits % other.m_bits, m_spare}; }
    Word sdiv(Word other) const { return with(asSigned() / other.asSigned()); }
    Word srem(Word other) const { return with(asSigned() % other.asSigned()); }
    Word shl(unsigned amount) const { return with(m_bits << amount); }
    Word lshr(unsigned amount) const { return {m_bits >> amount, m_spare}; }
    Word ashr(unsigned amount) const { return with(asSigned() >> amount); }

    // With a number at the top of the word, the processor's own overflow is that of the narrower type.
    Word sadd_ov(Word other, bool& wraps) const { return checked(signedTop(), other.signedTop(), wraps, add); }
    Word uadd_ov(Word other, bool& wraps) const { return checked(top(), other.top(), wraps, add); }
    Word ssub_ov(Word other, bool& wraps) const { return checked(signedTop(), other.signedTop(), wraps, subtract); }
    Word usub_ov(Word other, bool& wraps) const { return checked(top(), other.top(), wraps, subtract); }
    Word smul_ov(Word other, bool& wraps) const { return checked(signedTop(), other.asSigned(), wraps, multiply); }
    Word umul_ov(Word other, bool& wraps) const { return checked(top(), other.m_bits, wraps, multiply); }

private:
    static constexpr auto add = [](auto a, auto b, auto* result) { return __builtin_add_overflow(a, b, result); };
    static constexpr auto subtract = [](auto a, auto b, auto* result) { return __builtin_sub_overflow(a, b, result); };
    static constexpr auto multiply = [](auto a, auto b, auto* result) { return __builtin_mul_overflow(a, b, result); };

    std::uint64_t top() const { return m_bits << m_spare; }
    std::int64_t signedTop() const { return static_cast<std::int64_t>(top()); }
    std::int64_t asSigned() const { return signedTop() >> m_spare; }
    Word with(std::uint64_t bits) const { return {bits << m_spare >> m_spare, m_spare}; }

    template <class Number, class Operation>
    Word checked(Number a, Number b, bool& wraps, Operation operation) const {
        Number result = 0;
        wraps = operation(a, b, &result);
        return {static_cast<std::uint64_t>(result) >> m_spare, m_spare};
    }

    std::uint64_t m_bits;
    unsigned m_spare;
};

/// `NoLostBits` is `exact` or `disjoint`, and for a comparison `samesign`.
enum IntegerFlag : std::uint8_t { NoSignedWrap = 1, NoUnsignedWrap = 2, NoLostBits = 4 };

inline unsigned integerFlagsOf(const llvm::Instruction& instruction) {
    if (llvm::isa<llvm::OverflowingBinaryOperator>(instruction))
        return (instruction.hasNoSignedWrap() ? NoSignedWrap : 0) |
               (instruction.hasNoUnsignedWrap() ? NoUnsignedWrap : 0);
    return instruction.hasPoisonGeneratingFlags() ? NoLostBits : 0;
}

/// The binary operators, on a `Word` or an `llvm::APInt`. Nothing stands for poison. A division must be defined.
template <class Int>
[[gnu::always_inline]] inline std::optional<Int> computeInteger(unsigned opcode, unsigned flags, const Int& a,
                                                                const Int& b) {
    using llvm::Instruction;
    using Result = std::optional<Int>;
    const auto wrapping = [&](Int value, auto asSigned, auto asUnsigned) {
        bool wraps = false;
        if ((flags & NoSignedWrap) != 0)
            std::ignore = (a.*asSigned)(b, wraps);
        if ((flags & NoUnsignedWrap) != 0 && !wraps)
            std::ignore = (a.*asUnsigned)(b, wraps);
        return wraps ? Result() : Result(std::move(value));
    };
    const bool losesNothing = (flags & NoLostBits) != 0;
    switch (opcode) {
    case Instruction::Add:
        return wrapping(a + b, &Int::sadd_ov, &Int::uadd_ov);
    case Instruction::Sub:
        return wrapping(a - b, &Int::ssub_ov, &Int::usub_ov);
    case Instruction::Mul:
        return wrapping(a * b, &Int::smul_ov, &Int::umul_ov);
    case Instruction::UDiv:
        return losesNothing && !a.urem(b).isZero() ? Result() : a.udiv(b);
    case Instruction::SDiv:
        return losesNothing && !a.srem(b).isZero() ? Result() : a.sdiv(b);
    case Instruction::URem:
        return a.urem(b);
    case Instruction::SRem:
        return a.srem(b);
    case Instruction::And:
        return a & b;
    case Instruction::Or:
        return losesNothing && !(a & b).isZero() ? Result() : a | b;
    case Instruction::Xor:
        return a ^ b;
    default:
        break;
    }
    if (b.getLimitedValue() >= a.getBitWidth())
        return std::nullopt;
    const auto amount = static_cast<unsigned>(b.getLimitedValue());
    Int value = opcode == Instruction::Shl    ? a.shl(amount)
                : opcode == Instruction::LShr ? a.lshr(amount)
                                              : a.ashr(amount);
    const bool breaksFlags = opcode == Instruction::Shl ? ((flags & NoSignedWrap) != 0 && value.ashr(amount) != a) ||
                                                              ((flags & NoUnsignedWrap) != 0 && value.lshr(amount) != a)
                                                        : losesNothing && value.shl(amount) != a;
    return breaksFlags ? Result() : Result(std::move(value));
}

} // namespace irloom::step
