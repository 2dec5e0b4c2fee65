#pragma once

#include "model/edits/surgery/Operand.h"
#include "model/journal/Edit.h"
#include "model/snippet/Snippet.h"

namespace irloom {

/// Puts typed or pasted IR into the module. Bare instructions go to `position`, where a terminator replaces the
/// block's own; blocks follow that block; functions, globals and types join the module. A label that names nothing
/// becomes a new block, and a value that names nothing a hole. Returns the last bare instruction, or else the first
/// block or function. The text is parsed only when the edit is performed, so `check` cannot tell of its faults.
struct InsertCode {
    Snippet snippet;
    /// Not needed if the snippet has only top-level items.
    Position position;
    /// The instruction whose id, uses and metadata the first bare instruction takes over.
    InstructionId replaces;

    std::string label() const { return snippet.source == CodeSource::Typed ? "Type instruction" : "Paste"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

} // namespace irloom
