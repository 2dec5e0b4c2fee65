#include "model/text/splice/LastPrinting.h"

#include "model/core/Numbering.h"

namespace irloom {

void keepPrinting(const TextWriter& writer, std::optional<LastPrinting> printing) {
    Snapshot& snapshot = writer.snapshot();
    writer.perform([&numbering = snapshot.numbering()] { numbering.lastPrinting.reset(); });
    if (!printing)
        return;
    // The new text may have handed the comments of deleted lines to their neighbours.
    for (PrintedStatement& statement : printing->item.statements)
        statement.comments = snapshot.annotations().commentsOn(statement.id);
    snapshot.numbering().lastPrinting = std::make_shared<LastPrinting>(std::move(*printing));
}

const PrintedItem* keptPrinting(const Snapshot& snapshot, GlobalId global) {
    const LastPrinting* last = snapshot.numbering().lastPrinting.get();
    return last && last->global == global ? &last->item : nullptr;
}

PrintedItem takePrinting(const Snapshot& snapshot, const llvm::GlobalValue& global) {
    if (!keptPrinting(snapshot, snapshot.idOf(&global)))
        return printItem(snapshot, global);
    return std::move(std::exchange(snapshot.numbering().lastPrinting, nullptr)->item);
}

} // namespace irloom
