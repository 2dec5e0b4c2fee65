#pragma once

#include "codegen/files/Source.h"
#include "codegen/worker/WorkerPool.h"

namespace irloom {

/// Does a job that takes about as long as reading its `source`.
template <class Job>
Answer<Job> awaitReading(WorkerPool& pool, const Job& job) {
    return pool.await(job, {.limits = limitsForReading(job.source.size())});
}

} // namespace irloom
