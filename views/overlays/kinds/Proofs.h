#pragma once

#include "codegen/client/WorkerPool.h"
#include "codegen/jobs/AnalyzeJob.h"

#include <QString>

#include <unordered_map>
#include "model/core/Snapshot.h"

namespace irloom {

/// A worker's deductions about a function, by id.
struct Proofs {
    std::unordered_map<BlockId, TripCount> tripCounts;
    std::unordered_map<ValueId, IntegerFacts> integers;
    /// Why there are none, as a clause.
    QString excuse;
    /// They are of the function before its last edit, and keep the blocks' sizes steady until new ones come.
    bool isStale = false;
};

/// `function` is as it was when the job began.
Proofs proofsFrom(Answer<AnalyzeJob> answer, const Snapshot& snapshot, llvm::Function& function);

} // namespace irloom
