#include "model/catalogue/FlagTable.h"

#include <llvm/IR/Operator.h>

#include <array>

namespace irloom {

namespace {

using llvm::cast;
using llvm::Instruction;
using Gep = llvm::GetElementPtrInst;

template <class... Kinds>
bool isAnyOf(const Instruction& instruction) {
    return llvm::isa<Kinds...>(instruction);
}

/// A flag with a getter and a setter on `Owner`, which applies to instructions of the given kinds.
template <class Owner, auto Get, auto Set, class... Kinds>
constexpr FlagInfo member(Flag flag, std::string_view name, std::string_view help) {
    return {flag,
            name,
            help,
            isAnyOf<Kinds...>,
            [](const Instruction& i) { return (cast<Owner>(i).*Get)(); },
            [](Instruction& i) { (cast<Owner>(i).*Set)(true); }};
}

template <auto Get, auto Set>
constexpr FlagInfo fastMath(Flag flag, std::string_view name, std::string_view help) {
    return member<Instruction, Get, Set, llvm::FPMathOperator>(flag, name, help);
}

template <llvm::GEPNoWrapFlags (*Get)()>
void addGepFlag(Instruction& instruction) {
    cast<Gep>(instruction).setNoWrapFlags(cast<Gep>(instruction).getNoWrapFlags() | Get());
}

void setNoUnsignedWrap(Instruction& instruction) {
    if (llvm::isa<Gep>(instruction))
        addGepFlag<llvm::GEPNoWrapFlags::noUnsignedWrap>(instruction);
    else
        instruction.setHasNoUnsignedWrap();
}

void setVolatile(Instruction& instruction) {
    if (auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction))
        load->setVolatile(true);
    else if (auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction))
        store->setVolatile(true);
    else if (auto* update = llvm::dyn_cast<llvm::AtomicRMWInst>(&instruction))
        update->setVolatile(true);
    else
        cast<llvm::AtomicCmpXchgInst>(instruction).setVolatile(true);
}

using Alloca = llvm::AllocaInst;
using CmpXchg = llvm::AtomicCmpXchgInst;
using Disjoint = llvm::PossiblyDisjointInst;
using ICmp = llvm::ICmpInst;
using LandingPad = llvm::LandingPadInst;

constexpr std::array table{
    FlagInfo{Flag::InBounds, "inbounds", "Poison if the address leaves the object it started in", isAnyOf<Gep>,
             [](const Instruction& i) { return cast<Gep>(i).isInBounds(); },
             addGepFlag<llvm::GEPNoWrapFlags::inBounds>},
    FlagInfo{Flag::NoUnsignedSignedWrap, "nusw", "Poison if adding the signed offset wraps; inbounds implies it",
             isAnyOf<Gep>,
             [](const Instruction& i) { return cast<Gep>(i).hasNoUnsignedSignedWrap() && !cast<Gep>(i).isInBounds(); },
             addGepFlag<llvm::GEPNoWrapFlags::noUnsignedSignedWrap>},
    FlagInfo{Flag::NoUnsignedWrap, "nuw", "Poison if the result wraps as an unsigned number",
             isAnyOf<llvm::OverflowingBinaryOperator, llvm::TruncInst, Gep>,
             [](const Instruction& i) {
                 return llvm::isa<Gep>(i) ? cast<Gep>(i).hasNoUnsignedWrap() : i.hasNoUnsignedWrap();
             },
             setNoUnsignedWrap},
    member<Instruction, &Instruction::hasNoSignedWrap, &Instruction::setHasNoSignedWrap,
           llvm::OverflowingBinaryOperator, llvm::TruncInst>(Flag::NoSignedWrap, "nsw",
                                                             "Poison if the result wraps as a signed number"),
    member<Instruction, &Instruction::isExact, &Instruction::setIsExact, llvm::PossiblyExactOperator>(
        Flag::Exact, "exact", "Poison if there is a remainder, or a 1 is shifted out"),
    member<Disjoint, &Disjoint::isDisjoint, &Disjoint::setIsDisjoint, Disjoint>(
        Flag::Disjoint, "disjoint", "Poison if a bit is set in both operands"),
    member<Instruction, &Instruction::hasNonNeg, &Instruction::setNonNeg, llvm::PossiblyNonNegInst>(
        Flag::NonNegative, "nneg", "Poison if the operand is negative"),
    member<ICmp, &ICmp::hasSameSign, &ICmp::setSameSign, ICmp>(Flag::SameSign, "samesign",
                                                               "Poison if the operands differ in sign"),
    fastMath<&Instruction::hasAllowReassoc, &Instruction::setHasAllowReassoc>(
        Flag::Reassociate, "reassoc", "May be regrouped with its neighbours, which changes rounding"),
    fastMath<&Instruction::hasNoNaNs, &Instruction::setHasNoNaNs>(Flag::NoNaNs, "nnan",
                                                                  "Poison if an operand or the result is NaN"),
    fastMath<&Instruction::hasNoInfs, &Instruction::setHasNoInfs>(Flag::NoInfinities, "ninf",
                                                                  "Poison if an operand or the result is infinite"),
    fastMath<&Instruction::hasNoSignedZeros, &Instruction::setHasNoSignedZeros>(Flag::NoSignedZeros, "nsz",
                                                                                "The sign of a zero does not matter"),
    fastMath<&Instruction::hasAllowReciprocal, &Instruction::setHasAllowReciprocal>(
        Flag::Reciprocal, "arcp", "Dividing may become multiplying by the reciprocal"),
    fastMath<&Instruction::hasAllowContract, &Instruction::setHasAllowContract>(
        Flag::Contract, "contract", "May be fused with a neighbour and rounded once"),
    fastMath<&Instruction::hasApproxFunc, &Instruction::setHasApproxFunc>(Flag::Approximate, "afn",
                                                                          "Maths functions may be approximated"),
    FlagInfo{Flag::Volatile, "volatile", "The optimiser may not remove, repeat or reorder this access",
             isAnyOf<llvm::LoadInst, llvm::StoreInst, llvm::AtomicRMWInst, CmpXchg>,
             [](const Instruction& i) { return i.isVolatile(); }, setVolatile},
    member<CmpXchg, &CmpXchg::isWeak, &CmpXchg::setWeak, CmpXchg>(Flag::Weak, "weak",
                                                                  "May fail even when the values are equal"),
    member<Alloca, &Alloca::isUsedWithInAlloca, &Alloca::setUsedWithInAlloca, Alloca>(
        Flag::InAlloca, "inalloca", "Holds the arguments that a call passes on the stack"),
    member<Alloca, &Alloca::isSwiftError, &Alloca::setSwiftError, Alloca>(Flag::SwiftError, "swifterror",
                                                                          "Holds Swift's error value"),
    member<LandingPad, &LandingPad::isCleanup, &LandingPad::setCleanup, LandingPad>(
        Flag::Cleanup, "cleanup", "Entered for every exception, caught here or not"),
};

} // namespace

std::span<const FlagInfo> allFlags() {
    return table;
}

Flags flagsOf(const llvm::Instruction& instruction) {
    Flags flags;
    for (const FlagInfo& info : table)
        flags.setFlag(info.flag, info.appliesTo(instruction) && info.isSet(instruction));
    return flags;
}

void setFlags(llvm::Instruction& instruction, Flags flags) {
    for (const FlagInfo& info : table) {
        if (flags.testFlag(info.flag) && info.appliesTo(instruction))
            info.set(instruction);
    }
}

} // namespace irloom
