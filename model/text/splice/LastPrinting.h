#pragma once

#include "model/text/splice/PrintedItem.h"
#include "model/text/splice/TextWriter.h"

namespace irloom {

/// A global as the last edit left it. The canvas lists it next, and the next edit most likely starts from it, so that
/// one printing serves for three.
struct LastPrinting {
    GlobalId global;
    PrintedItem item;
};

/// Every change to the text ends with this. What it keeps is forgotten when the change is undone or redone.
void keepPrinting(const TextWriter& writer, std::optional<LastPrinting> printing);

/// Null unless `global` is the one that was kept. Not for the middle of an edit.
const PrintedItem* keptPrinting(const Snapshot& snapshot, GlobalId global);

/// The same as `printItem`, but uses up what was kept of `global`. Not for the middle of an edit.
PrintedItem takePrinting(const Snapshot& snapshot, const llvm::GlobalValue& global);

} // namespace irloom
