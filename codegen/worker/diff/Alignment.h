#pragma once

#include "codegen/jobs/PassTimeline.h"

namespace irloom {

/// Gives the blocks and lines of `after` the ids of their likely counterparts in `before`, and all others new ids.
void alignIds(const FrozenFunction& before, FrozenFunction& after);

} // namespace irloom
