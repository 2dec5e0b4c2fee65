#include "model/edits/module/FunctionProperties.h"

#include "model/edits/surgery/Building.h"
#include "model/edits/surgery/Lookup.h"

namespace irloom {

namespace {

llvm::Error checkOwnFunction(const Snapshot& snapshot, FunctionId function) {
    auto found = lookUp(snapshot, function);
    IRLOOM_TRY(found);
    return found->isIntrinsic() ? refuse("LLVM fixes the properties of {0}.", nameOf(*found)) : llvm::Error::success();
}

void setPersonality(Transaction& transaction, llvm::Function& function, llvm::Constant* personality) {
    transaction.assign(
        &function, personality,
        [&function] { return function.hasPersonalityFn() ? function.getPersonalityFn() : nullptr; },
        [&function](llvm::Constant* held) { function.setPersonalityFn(held); });
}

std::vector<llvm::CallBase*> directCallsOf(llvm::Function& function) {
    std::vector<llvm::CallBase*> calls;
    for (const llvm::Use& use : function.uses()) {
        if (auto* call = llvm::dyn_cast<llvm::CallBase>(use.getUser()); call && call->isCallee(&use))
            calls.push_back(call);
    }
    return calls;
}

} // namespace

llvm::Error SetConvention::check(const Snapshot& snapshot) const {
    return checkOwnFunction(snapshot, function);
}

llvm::Expected<ValueId> SetConvention::perform(Transaction& transaction) const {
    llvm::Function& callee = *transaction.snapshot().find(function);
    transaction.assign(
        &callee, convention, [&callee] { return callee.getCallingConv(); },
        [&callee](llvm::CallingConv::ID held) { callee.setCallingConv(held); });
    for (llvm::CallBase* call : directCallsOf(callee)) {
        Recipe recipe = recipeOf(*call);
        recipe.form.convention = convention;
        rebuild(transaction, *call, recipe);
    }
    return function;
}

llvm::Error SetAttributes::check(const Snapshot& snapshot) const {
    IRLOOM_TRY(checkOwnFunction(snapshot, function));
    // The function and its result have a set each.
    if (attributes.getNumAttrSets() > snapshot.find(function)->arg_size() + 2)
        return refuse("There are attributes for a parameter that the function does not have.");
    if (attributes.hasFnAttr(llvm::Attribute::Builtin))
        return refuse("Only a call can be marked builtin.");
    return llvm::Error::success();
}

llvm::Expected<ValueId> SetAttributes::perform(Transaction& transaction) const {
    llvm::Function& owner = *transaction.snapshot().find(function);
    transaction.assign(
        &owner, attributes, [&owner] { return owner.getAttributes(); },
        [&owner](llvm::AttributeList held) { owner.setAttributes(held); });
    return function;
}

llvm::Error SetCollector::check(const Snapshot& snapshot) const {
    // LLVM prints the name without escapes.
    if (strategy.find_first_of("\"\\\n") != std::string::npos)
        return refuse("Give the collector's name without quotes, such as shadow-stack.");
    return checkOwnFunction(snapshot, function);
}

llvm::Expected<ValueId> SetCollector::perform(Transaction& transaction) const {
    llvm::Function& owner = *transaction.snapshot().find(function);
    transaction.assign(
        &owner, strategy, [&owner] { return owner.hasGC() ? owner.getGC() : std::string(); },
        [&owner](const std::string& held) { held.empty() ? owner.clearGC() : owner.setGC(held); });
    return function;
}

llvm::Error SetPersonality::check(const Snapshot& snapshot) const {
    IRLOOM_TRY(checkOwnFunction(snapshot, function));
    if (personality && snapshot.find(function)->empty())
        return refuse("Only a function with a body has a personality.");
    return llvm::Error::success();
}

llvm::Expected<ValueId> SetPersonality::perform(Transaction& transaction) const {
    setPersonality(transaction, *transaction.snapshot().find(function), personality);
    return function;
}

void clearPersonality(Transaction& transaction, llvm::Function& function) {
    setPersonality(transaction, function, nullptr);
}

} // namespace irloom
