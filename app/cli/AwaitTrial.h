#pragma once

#include "codegen/client/Awaited.h"
#include "codegen/client/WorkerTrialReader.h"

namespace irloom {

/// Has a worker try a text, so that this process may then read it.
inline TrialResult awaitTrial(std::string source, WorkerPool& pool) {
    Awaited<TrialResult> result;
    WorkerTrialReader reader(pool);
    const auto trial = reader.tryReading(std::move(source), result.receiver());
    return result.wait();
}

} // namespace irloom
