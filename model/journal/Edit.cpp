#include "model/journal/Edit.h"

#include "model/core/Refusal.h"
#include "model/journal/Transaction.h"

namespace irloom {

llvm::Expected<ValueId> Edit::apply(Transaction& transaction) const {
    IRLOOM_TRY(check(transaction.snapshot()));
    return m_kind->perform(transaction);
}

llvm::Error Sequence::check(const Snapshot& snapshot) const {
    return edits.empty() ? llvm::Error::success() : edits.front().check(snapshot);
}

llvm::Expected<ValueId> Sequence::perform(Transaction& transaction) const {
    ValueId last;
    for (const Edit& edit : edits)
        IRLOOM_TRY(edit.apply(transaction).moveInto(last));
    return last;
}

} // namespace irloom
