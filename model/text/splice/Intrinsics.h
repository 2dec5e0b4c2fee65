#pragma once

#include "model/text/splice/Definitions.h"

namespace irloom {

/// The text may declare and call an intrinsic in an old form, which the parser upgrades, and cannot have both forms
/// under one name. So once one of `rewritten` has a call in today's form, this brings the declaration and the other
/// calls up to date too, and adds their functions to `rewritten`.
void moderniseIntrinsics(const TextWriter& writer, Definitions& definitions, std::vector<GlobalId>& rewritten);

/// The parser declares an intrinsic by itself only for a proper call. These have no item, and another kind of use.
std::vector<llvm::GlobalValue*> intrinsicsToDeclare(const Snapshot& snapshot, llvm::ArrayRef<GlobalId> rewritten);

} // namespace irloom
