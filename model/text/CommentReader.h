#pragma once

#include "model/core/Snapshot.h"
#include "model/text/Outline.h"

namespace llvm {
struct SlotMapping;
}

namespace irloom {

/// The global that an item defines or declares, or null. `slots` are the parser's.
llvm::GlobalValue* globalOfItem(const TopLevelItem& item, const llvm::Module& module, const llvm::SlotMapping& slots);

/// Files each of the user's comments in the snapshot's annotations under what it annotates, and reads the directives.
/// A comment after code belongs to that code, and any other to what follows it.
void readComments(Snapshot& snapshot, const Outline& outline, const SourceMap& map, const llvm::SlotMapping& slots);

} // namespace irloom
