#pragma once

#include "codegen/jobs/PassTimeline.h"

namespace irloom {

/// A line of Machine IR in colours. A spill or a reload ends in a comment that says so, which is the last span.
Row machineRowOf(const FrozenLine& line);

} // namespace irloom
