#include "model/edits/module/VariableEdits.h"

#include "model/edits/module/Linkage.h"
#include "model/edits/surgery/Lookup.h"
#include "model/text/Fragments.h"

namespace irloom {

namespace {

using Contents = std::pair<llvm::Type*, llvm::Constant*>;

llvm::GlobalVariable& variableOf(const Snapshot& snapshot, GlobalId id) {
    return *llvm::cast<llvm::GlobalVariable>(snapshot.find(id));
}

llvm::Error checkVariable(const Snapshot& snapshot, GlobalId id) {
    auto found = lookUp(snapshot, id);
    IRLOOM_TRY(found);
    return llvm::isa<llvm::GlobalVariable>(*found) ? llvm::Error::success()
                                                   : refuse("{0} is not a global variable.", nameOf(*found));
}

llvm::Error checkStorable(const llvm::Type& type) {
    if (type.isSized() && !type.isScalableTy() && !type.isTargetExtTy())
        return llvm::Error::success();
    return refuse("A global needs a type of known size, which {0} is not.", nameOf(type));
}

Contents contentsOf(llvm::GlobalVariable& variable) {
    return {variable.getValueType(), variable.hasInitializer() ? variable.getInitializer() : nullptr};
}

/// Only an initializer can change the type.
void setContents(llvm::GlobalVariable& variable, const Contents& contents) {
    variable.replaceInitializer(llvm::PoisonValue::get(contents.first));
    variable.setInitializer(contents.second);
}

/// LLVM keeps the empty string as a zeroinitializer.
std::optional<llvm::StringRef> bytesIn(const llvm::GlobalVariable& variable) {
    const llvm::Constant* value = variable.hasInitializer() ? variable.getInitializer() : nullptr;
    if (const auto* array = llvm::dyn_cast_or_null<llvm::ConstantDataArray>(value); array && array->isString())
        return array->getAsString();
    if (value && value == llvm::ConstantDataArray::getString(variable.getContext(), ""))
        return llvm::StringRef("", 1);
    return std::nullopt;
}

} // namespace

llvm::Expected<llvm::Constant*> zeroOf(llvm::Type* type) {
    IRLOOM_TRY(checkStorable(*type));
    return llvm::Constant::getNullValue(type);
}

llvm::Expected<SetContents> retyping(const Snapshot& snapshot, const llvm::GlobalVariable& variable, llvm::Type* type) {
    SetContents edit{snapshot.idOf(&variable), type};
    if (!variable.hasInitializer())
        return edit;
    IRLOOM_TRY(zeroOf(type).moveInto(edit.initializer));
    if (llvm::isa<llvm::ConstantInt, llvm::ConstantFP>(variable.getInitializer()))
        edit.initializer = llvm::expectedToOptional(parseConstant(snapshot, type, nameOf(*variable.getInitializer())))
                               .value_or(edit.initializer);
    return edit;
}

std::optional<std::string> stringIn(const llvm::GlobalVariable& variable) {
    const auto bytes = bytesIn(variable);
    return bytes ? std::optional(bytes->drop_back(bytes->back() == '\0' ? 1 : 0).str()) : std::nullopt;
}

SetContents rewording(const Snapshot& snapshot, const llvm::GlobalVariable& variable, llvm::StringRef bytes) {
    const auto former = bytesIn(variable);
    const bool isClosed = !former || former->back() == '\0' || bytes.empty();
    llvm::Constant* text = llvm::ConstantDataArray::getString(snapshot.context(), bytes, isClosed);
    return {snapshot.idOf(&variable), text->getType(), text};
}

llvm::Error AddVariable::check(const Snapshot& snapshot) const {
    IRLOOM_TRY(checkGlobalName(snapshot.module(), name, nullptr));
    return checkStorable(*initializer->getType());
}

llvm::Expected<ValueId> AddVariable::perform(Transaction& transaction) const {
    auto* variable = new llvm::GlobalVariable(initializer->getType(), isConstant, llvm::GlobalValue::ExternalLinkage,
                                              initializer, name);
    transaction.add(*variable, nullptr);
    return transaction.snapshot().idOf(variable);
}

llvm::Error SetContents::check(const Snapshot& snapshot) const {
    IRLOOM_TRY(checkVariable(snapshot, variable));
    if (initializer && initializer->getType() != type)
        return refuse("The value must be of type {0}.", nameOf(*type));
    return !initializer && type->isStructTy() ? llvm::Error::success() : checkStorable(*type);
}

llvm::Expected<ValueId> SetContents::perform(Transaction& transaction) const {
    llvm::GlobalVariable& owner = variableOf(transaction.snapshot(), variable);
    const bool wasDefined = owner.hasInitializer();
    transaction.assign(
        &owner, Contents(type, initializer), [&owner] { return contentsOf(owner); },
        [&owner](const Contents& held) { setContents(owner, held); });
    if (wasDefined != owner.hasInitializer())
        followDefinition(transaction, owner);
    return variable;
}

llvm::Error SetConstness::check(const Snapshot& snapshot) const {
    return checkVariable(snapshot, variable);
}

llvm::Expected<ValueId> SetConstness::perform(Transaction& transaction) const {
    llvm::GlobalVariable& owner = variableOf(transaction.snapshot(), variable);
    transaction.assign(
        &owner, isConstant, [&owner] { return owner.isConstant(); }, [&owner](bool held) { owner.setConstant(held); });
    return variable;
}

llvm::Error SetVariableAlignment::check(const Snapshot& snapshot) const {
    return checkVariable(snapshot, variable);
}

llvm::Expected<ValueId> SetVariableAlignment::perform(Transaction& transaction) const {
    llvm::GlobalVariable& owner = variableOf(transaction.snapshot(), variable);
    transaction.assign(
        &owner, alignment, [&owner] { return owner.getAlign(); },
        [&owner](llvm::MaybeAlign held) { owner.setAlignment(held); });
    return variable;
}

} // namespace irloom
