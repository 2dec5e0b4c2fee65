#pragma once

#include "model/core/Snapshot.h"

namespace irloom {

/// Whether an item's text may hold the name, given with its sigil. It errs on the side of saying so.
bool mayMention(const TextItem& item, char sigil, llvm::StringRef bare);

/// The tokens by which an item names a struct. Unlike the module, it sees `%S*`.
std::vector<llvm::StringRef> mentionsOfStruct(const Snapshot& snapshot, const TextItem& item, llvm::StringRef bare);

} // namespace irloom
