#pragma once

#include "model/journal/Transaction.h"

namespace irloom {

/// `replaceAllUsesWith`, one journalled use at a time, debug records and constants included.
/// Metadata follows a constant only to one that no metadata names yet.
void replaceUses(Transaction& transaction, llvm::Value& from, llvm::Value& to);

/// Turns every use into a hole.
void leaveHoles(Transaction& transaction, llvm::Value& value);

/// Refuses if a use could not become a hole: that of a token, or one in a global or in metadata.
/// Users that go too do not count.
llvm::Error checkCanLeaveHoles(const llvm::Value& value, llvm::function_ref<bool(const llvm::Value&)> goesToo);

} // namespace irloom
