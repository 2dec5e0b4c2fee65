#include "model/edits/GlobalEdits.h"

#include "model/edits/surgery/Lookup.h"

namespace irloom {

llvm::Error AddString::check(const Snapshot& snapshot) const {
    return checkGlobalName(snapshot.module(), name, nullptr);
}

llvm::Expected<ValueId> AddString::perform(Transaction& transaction) const {
    llvm::Constant* text = llvm::ConstantDataArray::getString(transaction.snapshot().context(), bytes);
    auto* global = new llvm::GlobalVariable(text->getType(), true, llvm::GlobalValue::PrivateLinkage, text, name);
    transaction.add(*global, nullptr);
    return transaction.snapshot().idOf(global);
}

} // namespace irloom
