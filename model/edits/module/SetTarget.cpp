#include "model/edits/module/SetTarget.h"

#include "model/core/Platform.h"
#include "model/core/Refusal.h"
#include "model/journal/Transaction.h"

#include <llvm/ADT/StringExtras.h>

namespace irloom {

llvm::Error SetTarget::check(const Snapshot& snapshot) const {
    if (!llvm::all_of(triple, [](char each) { return llvm::isAlnum(each) || llvm::StringRef("-_.").contains(each); }))
        return refuse("A triple is words joined by hyphens, such as x86_64-unknown-linux-gnu.");
    auto layout = llvm::DataLayout::parse(dataLayout.empty() ? impliedLayout(llvm::Triple(triple)) : dataLayout);
    if (!layout)
        return refuse("That is not a data layout: {0}.", llvm::toString(layout.takeError()));
    const llvm::Module& module = snapshot.module();
    if (!module.empty() && layout->getProgramAddressSpace() != module.getDataLayout().getProgramAddressSpace())
        return refuse("That target keeps functions in address space {0}, which changes the type of each. Change the "
                      "target in the text instead.",
                      layout->getProgramAddressSpace());
    return llvm::Error::success();
}

llvm::Expected<ValueId> SetTarget::perform(Transaction& transaction) const {
    llvm::Module& module = transaction.snapshot().module();
    transaction.assign(
        nullptr, llvm::Triple(triple), [&module] { return module.getTargetTriple(); },
        [&module](const llvm::Triple& held) { module.setTargetTriple(held); });
    transaction.assign(
        nullptr, dataLayout.empty() ? impliedLayout(llvm::Triple(triple)) : dataLayout,
        [&module] { return module.getDataLayoutStr(); },
        [&module](const std::string& held) { module.setDataLayout(held); });
    transaction.annotate(&Annotations::statesLayout, !dataLayout.empty());
    return ValueId();
}

} // namespace irloom
