#pragma once

#include "codegen/worker/diff/Definitions.h"

namespace irloom {

/// Two definitions that stand for each other and are not alike. One is null if the other has no counterpart.
struct Mismatch {
    const Definition* before = nullptr;
    const Definition* after = nullptr;
};

/// Pairs the definitions of two modules one to one. Two are alike if their texts are, and each gap mentions a pair. So
/// it tells a node that is shared from two that only look the same, as alias scopes do.
std::vector<Mismatch> mismatchesOf(const std::vector<Definition>& before, const std::vector<Definition>& after);

} // namespace irloom
