#pragma once

#include "codegen/jobs/DiffJob.h"

namespace irloom {

/// A timeline of one step, from the job's first module to its second, with what differs. Both must parse.
PassTimeline timelineOf(const DiffJob& job, const ModuleDifference& difference);

} // namespace irloom
