#pragma once

#include "model/core/Names.h"

namespace llvm {
class SCEV;
}

namespace irloom {

/// A scalar evolution as a person writes it: `smax(1, %n) - 1` for LLVM's `(-1 + (1 smax %n))<nsw>`.
std::string formulaOf(const llvm::SCEV& expression, const LocalNames& names);

} // namespace irloom
