#include "model/edits/calls/ParameterEdits.h"

#include "model/core/Names.h"
#include "model/edits/FunctionEdits.h"
#include "model/edits/surgery/Lookup.h"
#include "model/journal/Transaction.h"

namespace irloom {

namespace {

/// Only `perform` asks whether the calls can follow, so that a command can be offered and then tell why not.
llvm::Expected<llvm::Argument&> parameterOfDefinition(const Snapshot& snapshot, ArgumentId id) {
    auto parameter = lookUp(snapshot, id);
    IRLOOM_TRY(parameter);
    if (parameter->getParent()->isDeclaration())
        return refuse("The body of {0} is elsewhere, and cannot follow.", nameOf(*parameter->getParent()));
    return *parameter;
}

llvm::Expected<ValueId> giveSignature(Transaction& transaction, const llvm::Function& function, Signature signature) {
    return Edit(ChangeSignature{transaction.snapshot().idOf(&function), std::move(signature)}).apply(transaction);
}

} // namespace

llvm::Error MoveParameter::check(const Snapshot& snapshot) const {
    auto moved = parameterOfDefinition(snapshot, parameter);
    IRLOOM_TRY(moved);
    const std::int64_t place = static_cast<std::int64_t>(moved->getArgNo()) + distance;
    if (distance == 0 || place < 0 || std::cmp_greater_equal(place, moved->getParent()->arg_size()))
        return refuse("{0} cannot move that way.", nameOf(*moved));
    return llvm::Error::success();
}

llvm::Expected<ValueId> MoveParameter::perform(Transaction& transaction) const {
    const llvm::Argument& moved = *transaction.snapshot().find(parameter);
    Signature signature = signatureOf(*moved.getParent());
    std::vector<Parameter>& parameters = signature.parameters;
    const Parameter held = parameters[moved.getArgNo()];
    parameters.erase(parameters.begin() + moved.getArgNo());
    parameters.insert(parameters.begin() + (static_cast<int>(moved.getArgNo()) + distance), held);
    IRLOOM_TRY(giveSignature(transaction, *moved.getParent(), std::move(signature)));
    return parameter;
}

llvm::Error RemoveParameter::check(const Snapshot& snapshot) const {
    return parameterOfDefinition(snapshot, parameter).takeError();
}

llvm::Expected<ValueId> RemoveParameter::perform(Transaction& transaction) const {
    const llvm::Argument& removed = *transaction.snapshot().find(parameter);
    if (!removed.use_empty())
        return refuse("{0} is still used by {1}. Replace its uses first.", nameOf(removed),
                      describe(*llvm::cast<llvm::Instruction>(removed.user_back())));
    Signature signature = signatureOf(*removed.getParent());
    signature.parameters.erase(signature.parameters.begin() + removed.getArgNo());
    return giveSignature(transaction, *removed.getParent(), std::move(signature));
}

} // namespace irloom
