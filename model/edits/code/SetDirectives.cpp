#include "model/edits/code/SetDirectives.h"

#include "model/core/Refusal.h"
#include "model/journal/Transaction.h"

namespace irloom {

llvm::Error SetDirectives::check(const Snapshot&) const {
    if (llvm::any_of(directives,
                     [](const std::string& each) { return each.find_first_of("\r\n") != std::string::npos; }))
        return refuse("A directive must fit on one line.");
    return llvm::Error::success();
}

llvm::Expected<ValueId> SetDirectives::perform(Transaction& transaction) const {
    if (directives != transaction.snapshot().annotations().directives)
        transaction.annotate(&Annotations::directives, directives);
    return ValueId();
}

} // namespace irloom
