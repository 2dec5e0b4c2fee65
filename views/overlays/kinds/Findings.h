#pragma once

#include "codegen/client/WorkerPool.h"
#include "codegen/jobs/AnalyzeJob.h"

#include <QString>

#include <unordered_map>

namespace irloom {

/// A worker's deductions about a function, by id.
struct Findings {
    std::unordered_map<BlockId, TripCount> tripCounts;
    std::unordered_map<ValueId, IntegerFacts> integers;
    /// Why there are none, as a clause.
    QString excuse;
    /// They are of the function before its last edit, and keep the blocks' sizes steady until new ones come.
    bool isStale = false;
};

/// `positions` are of the text that the job was given.
Findings findingsFrom(Answer<AnalyzeJob> answer, const Positions& positions);

} // namespace irloom
