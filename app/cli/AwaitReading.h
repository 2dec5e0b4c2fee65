#pragma once

#include "codegen/client/Awaited.h"
#include "codegen/client/WorkerPool.h"
#include "codegen/jobs/Reading.h"

namespace irloom {

/// Does a job that takes about as long as reading its `source`.
template <class Job>
Answer<Job> awaitReading(WorkerPool& pool, const Job& job) {
    return awaitJob(pool, job, {.limits = limitsForReading(job.source.size())});
}

} // namespace irloom
