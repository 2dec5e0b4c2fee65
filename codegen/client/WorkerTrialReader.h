#pragma once

#include "model/document/TrialReader.h"

namespace irloom {

class WorkerPool;

/// Tries input in a worker process.
class WorkerTrialReader : public TrialReader {
public:
    explicit WorkerTrialReader(WorkerPool& pool) : m_pool(pool) {}

    std::unique_ptr<Trial> tryReading(std::string bytes, std::function<void(TrialResult)> done) override;
    /// `parsed` may be called first, once the bytes are known to be safe to parse, though not yet to verify or print.
    std::unique_ptr<Trial> tryReading(std::string bytes, std::function<void(TrialResult)> done,
                                      const std::function<void(const std::string&)>& parsed);

private:
    WorkerPool& m_pool;
};

} // namespace irloom
