#include "model/edits/FunctionEdits.h"

#include "model/edits/Rearrangement.h"
#include "model/edits/surgery/Building.h"
#include "model/edits/surgery/Lookup.h"
#include "model/edits/surgery/Uses.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/IR/ValueSymbolTable.h>

namespace irloom {

namespace {

bool isOrdinary(const llvm::Type* type) {
    return type && type->isFirstClassType() && !type->isLabelTy() && !type->isMetadataTy() && !type->isTokenTy();
}

llvm::Error checkSignature(const Signature& signature) {
    if (!isOrdinary(signature.result) && !(signature.result && signature.result->isVoidTy()))
        return refuse("A function cannot return that type.");
    llvm::StringSet<> names;
    for (const auto [index, parameter] : llvm::enumerate(signature.parameters)) {
        if (!isOrdinary(parameter.type))
            return refuse("Parameter {0} needs the type of a value, such as i32 or ptr.", index + 1);
        IRLOOM_TRY(checkSpelling(parameter.name));
        if (!parameter.name.empty() && !names.insert(parameter.name).second)
            return refuse("Two parameters are called {0}.", spell('%', parameter.name));
    }
    return llvm::Error::success();
}

llvm::FunctionType* typeOf(const Signature& signature) {
    const auto types = llvm::to_vector(llvm::map_range(signature.parameters, std::mem_fn(&Parameter::type)));
    return llvm::FunctionType::get(signature.result, types, signature.isVariadic);
}

llvm::Function& makeFunction(const Signature& signature, unsigned addressSpace) {
    llvm::Function& function =
        *llvm::Function::Create(typeOf(signature), llvm::GlobalValue::ExternalLinkage, addressSpace);
    for (const auto [argument, parameter] : llvm::zip_equal(function.args(), signature.parameters))
        argument.setName(parameter.name);
    return function;
}

/// Which old parameter a new one carries on, if it kept its type.
std::optional<unsigned> keptIndex(const Parameter& parameter, const llvm::FunctionType& former) {
    return parameter.formerIndex && former.getParamType(*parameter.formerIndex) == parameter.type
               ? parameter.formerIndex
               : std::nullopt;
}

/// `allocsize` names parameters by their places, and goes if one of them does.
llvm::AttributeSet followAllocSize(llvm::AttributeSet attributes, const Signature& signature,
                                   const llvm::FunctionType& former) {
    const auto size = attributes.getAllocSizeArgs();
    if (!size)
        return attributes;
    const auto placeOf = [&](std::optional<unsigned> formerIndex) -> std::optional<unsigned> {
        for (const auto [index, parameter] : llvm::enumerate(signature.parameters))
            if (formerIndex && keptIndex(parameter, former) == formerIndex)
                return index;
        return std::nullopt;
    };
    llvm::AttrBuilder builder(former.getContext(), attributes);
    builder.removeAttribute(llvm::Attribute::AllocSize);
    if (const auto first = placeOf(size->first); first && placeOf(size->second).has_value() == size->second.has_value())
        builder.addAllocSizeAttr(*first, placeOf(size->second));
    return llvm::AttributeSet::get(former.getContext(), builder);
}

/// `extras` is how many variadic arguments follow the parameters.
llvm::AttributeList followAttributes(llvm::AttributeList attributes, const Signature& signature,
                                     const llvm::FunctionType& former, unsigned extras = 0) {
    std::vector<llvm::AttributeSet> parameters;
    for (const Parameter& parameter : signature.parameters) {
        const auto kept = keptIndex(parameter, former);
        parameters.push_back(kept ? attributes.getParamAttrs(*kept) : llvm::AttributeSet());
    }
    for (unsigned extra = 0; extra < extras; ++extra)
        parameters.push_back(attributes.getParamAttrs(former.getNumParams() + extra));
    const bool keepsResult = signature.result == former.getReturnType();
    return llvm::AttributeList::get(former.getContext(), followAllocSize(attributes.getFnAttrs(), signature, former),
                                    keepsResult ? attributes.getRetAttrs() : llvm::AttributeSet(), parameters);
}

/// What a call passed before, if that still fits or is a number that does. Null otherwise.
llvm::Value* carriedArgument(const llvm::CallBase& call, const Parameter& parameter) {
    if (!parameter.formerIndex)
        return nullptr;
    llvm::Value* passed = call.getArgOperand(*parameter.formerIndex);
    if (passed->getType() == parameter.type)
        return passed;
    const auto* number = llvm::dyn_cast<llvm::ConstantInt>(passed);
    if (number && call.paramHasAttr(*parameter.formerIndex, llvm::Attribute::ZExt))
        passed = llvm::ConstantInt::get(call.getContext(), number->getValue().zext(number->getBitWidth() + 1));
    return convertedLiteral(passed, parameter.type);
}

void followInCall(Transaction& transaction, llvm::CallBase& call, const Signature& signature) {
    const llvm::FunctionType& former = *call.getFunctionType();
    Recipe recipe = recipeOf(call);
    std::vector<llvm::Value*> operands{call.getCalledOperand()};
    for (const Parameter& parameter : signature.parameters) {
        llvm::Value* carried = carriedArgument(call, parameter);
        operands.push_back(carried ? carried : recipe.hole(parameter.type));
    }
    const unsigned firstExtra = signature.isVariadic ? former.getNumParams() : call.arg_size();
    llvm::append_range(operands, llvm::drop_begin(recipe.operands, 1 + firstExtra));
    recipe.operands = std::move(operands);
    recipe.form.type = typeOf(signature);
    recipe.form.attributes = followAttributes(recipe.form.attributes, signature, former, call.arg_size() - firstExtra);
    rebuild(transaction, call, recipe);
}

void followInArguments(Transaction& transaction, llvm::Function& old, llvm::Function& fresh,
                       const Signature& signature) {
    for (const auto [argument, parameter] : llvm::zip_equal(fresh.args(), signature.parameters)) {
        if (const auto kept = keptIndex(parameter, *old.getFunctionType())) {
            replaceUses(transaction, *old.getArg(*kept), argument);
            transaction.exchangeIds(*old.getArg(*kept), argument);
        }
    }
    for (llvm::Argument& argument : old.args())
        leaveHoles(transaction, argument);
}

/// A function's type is fixed, so a new function takes over its body, its uses and its id.
void replaceFunction(Transaction& transaction, llvm::Function& old, const Signature& signature) {
    llvm::Function& fresh = makeFunction(signature, old.getAddressSpace());
    fresh.setLinkage(old.getLinkage());
    fresh.copyAttributesFrom(&old);
    fresh.setComdat(old.getComdat());
    fresh.copyMetadata(&old, 0);
    fresh.setAttributes(followAttributes(old.getAttributes(), signature, *old.getFunctionType()));
    transaction.add(fresh, &old);
    while (!old.empty())
        transaction.move(old.front(), fresh, nullptr);
    followInArguments(transaction, old, fresh, signature);
    replaceUses(transaction, old, fresh);
    transaction.remove(old);
    transaction.exchangeIds(old, fresh);
    transaction.setName(fresh, signature.name);

    std::vector<llvm::CallBase*> calls;
    for (const llvm::Use& use : fresh.uses()) {
        auto* call = llvm::dyn_cast<llvm::CallBase>(use.getUser());
        if (call && call->isCallee(&use) && call->getFunctionType() == old.getFunctionType())
            calls.push_back(call);
    }
    for (llvm::CallBase* call : calls)
        followInCall(transaction, *call, signature);
    followReturnType(transaction, fresh);
}

/// A name can pass from one parameter to another, so all that change are cleared first.
void renameOnly(Transaction& transaction, llvm::Function& function, const Signature& signature) {
    if (function.getName() != signature.name)
        transaction.setName(function, signature.name);
    for (const bool isClearing : {true, false}) {
        for (const auto [argument, parameter] : llvm::zip_equal(function.args(), signature.parameters)) {
            if (argument.getName() != parameter.name)
                transaction.setName(argument, isClearing ? "" : parameter.name);
        }
    }
}

} // namespace

Signature signatureOf(const llvm::Function& function) {
    Signature signature{function.getName().str(), function.getReturnType(), {}, function.isVarArg()};
    for (const llvm::Argument& argument : function.args())
        signature.parameters.push_back({argument.getType(), argument.getName().str(), argument.getArgNo()});
    return signature;
}

llvm::Error AddFunction::check(const Snapshot& snapshot) const {
    IRLOOM_TRY(checkGlobalName(snapshot.module(), signature.name, nullptr));
    return checkSignature(signature);
}

llvm::Expected<ValueId> AddFunction::perform(Transaction& transaction) const {
    const Snapshot& snapshot = transaction.snapshot();
    llvm::Function& function = makeFunction(signature, snapshot.module().getDataLayout().getProgramAddressSpace());
    function.setName(signature.name);
    transaction.add(function, nullptr);
    if (!isDeclaration)
        addOpenBlock(transaction, function, "entry");
    return snapshot.idOf(&function);
}

llvm::Error ChangeSignature::check(const Snapshot& snapshot) const {
    auto old = lookUp(snapshot, function);
    IRLOOM_TRY(old);
    if (old->isIntrinsic())
        return refuse("LLVM fixes the signature of {0}.", nameOf(*old));
    IRLOOM_TRY(checkGlobalName(snapshot.module(), signature.name, &*old));
    IRLOOM_TRY(checkSignature(signature));
    llvm::SmallDenseSet<unsigned> carried;
    for (const Parameter& parameter : signature.parameters) {
        if (parameter.formerIndex &&
            (*parameter.formerIndex >= old->arg_size() || !carried.insert(*parameter.formerIndex).second))
            return refuse("The signature of {0} has changed meanwhile.", nameOf(*old));
        const llvm::Value* holder = old->getValueSymbolTable()->lookup(parameter.name);
        IRLOOM_TRY(checkLocalName(*old, parameter.name, llvm::dyn_cast_or_null<llvm::Argument>(holder)));
    }
    if (!signature.result->isVoidTy() && followAttributes(old->getAttributes(), signature, *old->getFunctionType())
                                             .hasAttrSomewhere(llvm::Attribute::StructRet))
        return refuse("A function with an sret parameter gives its result there, and must return void.");
    return checkRearrangement(*old, signature);
}

llvm::Expected<ValueId> ChangeSignature::perform(Transaction& transaction) const {
    llvm::Function& old = *transaction.snapshot().find(function);
    const bool keepsOrder = llvm::all_of(llvm::enumerate(signature.parameters),
                                         [](const auto& each) { return each.value().formerIndex == each.index(); });
    if (keepsOrder && typeOf(signature) == old.getFunctionType())
        renameOnly(transaction, old, signature);
    else
        replaceFunction(transaction, old, signature);
    return function;
}

} // namespace irloom
