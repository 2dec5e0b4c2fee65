#pragma once

#include "model/journal/Edit.h"

namespace irloom {

/// Puts the callee's body in the place of a call or an invoke, as LLVM's inliner does. The callee stays.
/// Returns the block that held the call. Only `perform` looks at the bodies.
struct InlineCall {
    InstructionId call;

    std::string label() const { return "Inline call"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

} // namespace irloom
