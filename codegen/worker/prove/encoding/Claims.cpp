#include "codegen/worker/prove/encoding/Claims.h"

#include "model/core/Names.h"
#include "model/core/Refusal.h"

namespace irloom::prove {

namespace {

using llvm::Attribute;

constexpr std::array functionClaims{Attribute::NoUnwind,   Attribute::WillReturn,  Attribute::MustProgress,
                                    Attribute::NoFree,     Attribute::NoSync,      Attribute::NoRecurse,
                                    Attribute::NoCallback, Attribute::Speculatable};
constexpr std::array parameterClaims{Attribute::NoAlias,     Attribute::WriteOnly,    Attribute::Writable,
                                     Attribute::Initializes, Attribute::DeadOnUnwind, Attribute::DeadOnReturn,
                                     Attribute::Returned,    Attribute::NoFree};
constexpr std::array passingAttributes{Attribute::ByVal,     Attribute::ByRef,        Attribute::StructRet,
                                       Attribute::InReg,     Attribute::SExt,         Attribute::ZExt,
                                       Attribute::InAlloca,  Attribute::Preallocated, Attribute::Nest,
                                       Attribute::SwiftSelf, Attribute::SwiftError};

std::string passingOf(llvm::AttributeSet attributes) {
    std::string text;
    for (const Attribute::AttrKind kind : passingAttributes)
        text += attributes.hasAttribute(kind) ? " " + attributes.getAttribute(kind).getAsString() : "";
    return text;
}

/// With the members of named structs, which two modules may define differently.
std::string shapeOf(const llvm::Type& type) {
    if (!type.isAggregateType())
        return nameOf(type);
    std::string shape = type.isArrayTy() ? std::to_string(type.getArrayNumElements()) + "["
                        : llvm::cast<llvm::StructType>(type).isPacked() ? "<"
                                                                        : "{";
    for (const llvm::Type* part : type.subtypes())
        shape += shapeOf(*part) + " ";
    return shape + "}";
}

std::string conventionOf(const llvm::Function& function) {
    const llvm::AttributeList attributes = function.getAttributes();
    std::string text = sentence("{0} {1}{2} {3}", function.getCallingConv(), shapeOf(*function.getReturnType()),
                                passingOf(attributes.getRetAttrs()), function.isVarArg());
    for (const llvm::Argument& parameter : function.args())
        text += ", " + shapeOf(*parameter.getType()) + passingOf(parameter.getAttributes());
    return text;
}

/// The first of `kinds` that `after` has and `before` has not.
std::optional<std::string> addedAmong(llvm::ArrayRef<Attribute::AttrKind> kinds, llvm::AttributeSet before,
                                      llvm::AttributeSet after) {
    for (const Attribute::AttrKind kind : kinds) {
        if (after.hasAttribute(kind) &&
            after.getAttribute(kind).getAsString() != before.getAttribute(kind).getAsString())
            return after.getAttribute(kind).getAsString();
    }
    return std::nullopt;
}

/// Those of the call and of its callee together.
llvm::AttributeSet attributesAt(const llvm::CallBase& call, unsigned index) {
    const llvm::Function* callee = call.getCalledFunction();
    const llvm::AttributeSet own = call.getAttributes().getAttributes(index);
    return callee ? callee->getAttributes().getAttributes(index).addAttributes(call.getContext(), own) : own;
}

bool restrictsNoMore(llvm::AttributeSet before, llvm::AttributeSet after) {
    const bool readsNothing = before.hasAttribute(Attribute::ReadNone);
    return (readsNothing || !after.hasAttribute(Attribute::ReadNone)) &&
           (readsNothing || before.hasAttribute(Attribute::ReadOnly) || !after.hasAttribute(Attribute::ReadOnly)) &&
           (before.getCaptureInfo() & after.getCaptureInfo()) == before.getCaptureInfo();
}

} // namespace

std::optional<std::string> differenceOfSignatures(const Pair& pair) {
    if (pair.source.getDataLayout() != pair.target.getDataLayout())
        return "The two modules have different data layouts.";
    if (conventionOf(pair.source) != conventionOf(pair.target))
        return "The two functions do not take the same arguments, or do not give the same type, in the same way.";
    return std::nullopt;
}

std::optional<std::string> newClaimOf(const Pair& pair, bool callsOrLoops) {
    const llvm::AttributeList before = pair.source.getAttributes();
    const llvm::AttributeList after = pair.target.getAttributes();
    if (auto added =
            addedAmong(callsOrLoops ? llvm::ArrayRef(functionClaims) : llvm::ArrayRef(functionClaims).take_back(),
                       before.getFnAttrs(), after.getFnAttrs()))
        return added;
    if (auto added = addedAmong(parameterClaims, before.getRetAttrs(), after.getRetAttrs()))
        return added;
    for (unsigned index = 0; index < pair.source.arg_size(); ++index) {
        if (auto added = addedAmong(parameterClaims, before.getParamAttrs(index), after.getParamAttrs(index)))
            return added;
        if (callsOrLoops && !restrictsNoMore(before.getParamAttrs(index), after.getParamAttrs(index)))
            return "readonly, readnone or captures";
    }
    if (callsOrLoops && (before.getMemoryEffects() & after.getMemoryEffects()) != before.getMemoryEffects())
        return after.getFnAttr(Attribute::Memory).getAsString();
    return std::nullopt;
}

std::optional<std::string> hiddenClaimOf(const llvm::Function& function, bool calls) {
    for (const llvm::Argument& parameter : function.args()) {
        // The first is `noalias`, which says more only where a callee or a comparison can tell.
        if (auto claim =
                addedAmong(llvm::ArrayRef(parameterClaims).drop_front(calls ? 0 : 1), {}, parameter.getAttributes()))
            return claim;
    }
    return addedAmong(parameterClaims, {}, function.getAttributes().getRetAttrs());
}

std::string conventionOf(const llvm::CallBase& call) {
    std::string text =
        sentence("{0} {1}{2} {3}", call.getCallingConv(), shapeOf(*call.getType()),
                 passingOf(attributesAt(call, llvm::AttributeList::ReturnIndex)),
                 call.getFunctionType()->isVarArg() ? static_cast<int>(call.getFunctionType()->getNumParams()) : -1);
    for (unsigned index = 0; index < call.arg_size(); ++index)
        text += ", " + shapeOf(*call.getArgOperand(index)->getType()) +
                passingOf(attributesAt(call, llvm::AttributeList::FirstArgIndex + index));
    return text;
}

bool claimsNoMore(const llvm::CallBase& before, const llvm::CallBase& after) {
    // Within one module, what a callee is declared with is a fact for both.
    const bool sharesFacts =
        before.getModule() == after.getModule() && after.getCalledFunction() != after.getFunction();
    const auto claimed = [&](unsigned index) {
        return sharesFacts ? after.getAttributes().getAttributes(index) : attributesAt(after, index);
    };
    using Index = llvm::AttributeList::AttrIndex;
    const llvm::MemoryEffects effects = before.getMemoryEffects();
    llvm::AttributeSet granted = attributesAt(before, Index::FunctionIndex);
    if (before.getFunction()->doesNotThrow())
        granted = granted.addAttribute(before.getContext(), Attribute::NoUnwind);
    if (addedAmong(functionClaims, granted, claimed(Index::FunctionIndex)) ||
        addedAmong(parameterClaims, attributesAt(before, Index::ReturnIndex), claimed(Index::ReturnIndex)) ||
        (effects & claimed(Index::FunctionIndex).getMemoryEffects()) != effects)
        return false;
    for (unsigned index = Index::FirstArgIndex; index < Index::FirstArgIndex + before.arg_size(); ++index) {
        if (addedAmong(parameterClaims, attributesAt(before, index), claimed(index)) ||
            !restrictsNoMore(attributesAt(before, index), claimed(index)))
            return false;
    }
    return true;
}

bool isRestricted(const llvm::CallBase& call) {
    if (call.getMemoryEffects() != llvm::MemoryEffects::unknown() ||
        call.getFunction()->getMemoryEffects() != llvm::MemoryEffects::unknown() ||
        call.hasFnAttr(Attribute::WillReturn) || call.hasFnAttr(Attribute::NoCallback) ||
        call.hasRetAttr(Attribute::NoAlias))
        return true;
    for (unsigned index = 0; index < call.arg_size(); ++index) {
        const llvm::AttributeSet own = attributesAt(call, llvm::AttributeList::FirstArgIndex + index);
        if (addedAmong(parameterClaims, {}, own) || !restrictsNoMore({}, own) || own.hasAttribute(Attribute::ByVal))
            return true;
    }
    return llvm::any_of(call.getFunction()->args(), [](const llvm::Argument& parameter) {
        return !restrictsNoMore({}, parameter.getAttributes());
    });
}

} // namespace irloom::prove
