#pragma once

#include "model/analysis/Deductions.h"

namespace irloom {

/// Nothing if the function does not verify. Only for the worker: it alters the function, and may crash or hang.
std::optional<Deductions> deduce(llvm::Function& function, Wanted wanted, const SourceMap& map);

} // namespace irloom
