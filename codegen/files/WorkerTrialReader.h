#pragma once

#include "model/document/TrialReader.h"

namespace irloom {

class WorkerPool;

/// Tries input in a worker process.
class WorkerTrialReader : public TrialReader {
public:
    explicit WorkerTrialReader(WorkerPool& pool) : m_pool(pool) {}

    std::unique_ptr<Trial> tryReading(std::string bytes, std::function<void(TrialResult)> done) override;

private:
    WorkerPool& m_pool;
};

} // namespace irloom
