#include "model/edits/ValueEdits.h"
#include "model/edits/surgery/Lookup.h"

namespace irloom {

namespace {

/// Leaving an unnamed value's number as it stands in a field changes nothing.
bool isUnchanged(const llvm::Value& value, llvm::StringRef name) {
    return value.getName() == name || (!value.hasName() && bareName(nameOf(value)) == name);
}

} // namespace

llvm::Error Rename::check(const Snapshot& snapshot) const {
    auto named = lookUp(snapshot, value);
    IRLOOM_TRY(named);
    if (named->getType()->isVoidTy())
        return refuse("This {0} has no result to name.", llvm::cast<llvm::Instruction>(*named).getOpcodeName());
    if (isUnchanged(*named, bareName(name)))
        return llvm::Error::success();
    if (llvm::isa<llvm::GlobalValue>(*named))
        return checkGlobalName(snapshot.module(), bareName(name), &*named);
    return checkLocalName(*enclosingFunction(*named), bareName(name), &*named);
}

llvm::Expected<ValueId> Rename::perform(Transaction& transaction) const {
    llvm::Value& named = *transaction.snapshot().find(value);
    if (!isUnchanged(named, bareName(name)))
        transaction.setName(named, bareName(name));
    return value;
}

} // namespace irloom
