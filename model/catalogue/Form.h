#pragma once

#include "model/catalogue/Opcode.h"

#include <llvm/IR/Instructions.h>

#include <QFlags>

#include <span>

namespace irloom {

enum class Flag : std::uint32_t {
    NoUnsignedWrap = 1U << 0,
    NoSignedWrap = 1U << 1,
    Exact = 1U << 2,
    Disjoint = 1U << 3,
    NonNegative = 1U << 4,
    SameSign = 1U << 5,
    InBounds = 1U << 6,
    NoUnsignedSignedWrap = 1U << 7,
    Reassociate = 1U << 8,
    NoNaNs = 1U << 9,
    NoInfinities = 1U << 10,
    NoSignedZeros = 1U << 11,
    Reciprocal = 1U << 12,
    Contract = 1U << 13,
    Approximate = 1U << 14,
    Volatile = 1U << 15,
    Weak = 1U << 16,
    InAlloca = 1U << 17,
    SwiftError = 1U << 18,
    Cleanup = 1U << 19,
};
using Flags = QFlags<Flag>;
Q_DECLARE_OPERATORS_FOR_FLAGS(Flags)

/// An operand bundle. Its inputs are the last operands of the call, in the order of the bundles.
struct Bundle {
    std::string tag;
    unsigned inputs = 0;
};

/// All there is to say of an instruction but its name, operands, blocks and metadata. An opcode reads only the
/// fields that concern it.
struct Form {
    Opcode opcode = Opcode::None;
    /// The type that operands do not give: what is allocated, loaded, indexed or cast to; the result of a phi,
    /// a va_arg or a landingpad; the function type of a call.
    llvm::Type* type = nullptr;
    Flags flags;
    llvm::CmpInst::Predicate predicate = llvm::CmpInst::ICMP_EQ;

    /// None for the type's natural alignment.
    llvm::MaybeAlign alignment;
    unsigned addressSpace = 0;
    llvm::AtomicOrdering ordering = llvm::AtomicOrdering::NotAtomic;
    llvm::AtomicOrdering failureOrdering = llvm::AtomicOrdering::NotAtomic;
    llvm::SyncScope::ID scope = llvm::SyncScope::System;
    llvm::AtomicRMWInst::BinOp operation = llvm::AtomicRMWInst::Add;

    /// The path of an extractvalue or insertvalue, or a shuffle's mask with -1 for poison.
    std::vector<int> indices;

    llvm::CallingConv::ID convention = llvm::CallingConv::C;
    llvm::CallInst::TailCallKind tail = llvm::CallInst::TCK_None;
    llvm::AttributeList attributes;
    std::vector<Bundle> bundles;

    /// Whether the first block of a catchswitch is where it unwinds to.
    bool hasUnwindBlock = false;
};

Form formOf(const llvm::Instruction& instruction);

} // namespace irloom
