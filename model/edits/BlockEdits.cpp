#include "model/edits/BlockEdits.h"

#include "model/edits/surgery/Building.h"
#include "model/edits/surgery/Lookup.h"

namespace irloom {

llvm::Error AddBlock::check(const Snapshot& snapshot) const {
    if (!function)
        return refuse("A block belongs to a function. Add a function first.");
    auto host = lookUp(snapshot, function);
    IRLOOM_TRY(host);
    if (host->empty())
        return refuse("{0} is only declared, and so has no blocks.", nameOf(*host));
    return checkSpelling(name);
}

llvm::Expected<ValueId> AddBlock::perform(Transaction& transaction) const {
    const Snapshot& snapshot = transaction.snapshot();
    const BlockId block = snapshot.idOf(&addOpenBlock(transaction, *snapshot.find(function), name));
    if (place)
        transaction.setPlace(block, place);
    return block;
}

llvm::Error PlaceBlocks::check(const Snapshot& snapshot) const {
    for (const auto& [block, place] : places)
        IRLOOM_TRY(lookUp(snapshot, block));
    return llvm::Error::success();
}

llvm::Expected<ValueId> PlaceBlocks::perform(Transaction& transaction) const {
    const auto& current = transaction.snapshot().annotations().places;
    for (const auto& [block, place] : places) {
        const auto found = current.find(block);
        if (found == current.end() ? place.has_value() : place != found->second)
            transaction.setPlace(block, place);
    }
    return places.size() == 1 ? places.front().first : BlockId();
}

} // namespace irloom
