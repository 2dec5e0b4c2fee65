#pragma once

#include "model/document/TrialReader.h"

namespace irloom {

class WorkerPool;
struct TrialProgress;

/// Tries input in a worker process.
class WorkerTrialReader : public TrialReader {
public:
    explicit WorkerTrialReader(WorkerPool& pool) : m_pool(pool) {}

    std::unique_ptr<Trial> tryReading(std::string bytes, std::function<void(TrialResult)> done) override;
    /// `progressed` may be called first, with the bytes.
    std::unique_ptr<Trial> tryReading(std::string bytes, std::function<void(TrialResult)> done,
                                      const std::function<void(const TrialProgress&, const std::string&)>& progressed);

private:
    WorkerPool& m_pool;
};

} // namespace irloom
