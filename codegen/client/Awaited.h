#pragma once

#include "codegen/client/WorkerPool.h"

#include <QEventLoop>

namespace irloom {

/// A result that is to come from the event loop. For the command line: the window never waits.
template <class Result>
class Awaited {
public:
    /// The callback or slot that takes the result.
    auto receiver() {
        return [this](Result result) {
            m_result = std::move(result);
            m_loop.quit();
        };
    }

    Result wait() {
        m_loop.exec();
        return std::move(m_result);
    }

private:
    QEventLoop m_loop;
    Result m_result;
};

template <class Job>
Answer<Job> awaitJob(WorkerPool& pool, const Job& job, const JobOptions& options = {}) {
    Awaited<Answer<Job>> answer;
    const JobHandle handle = pool.start(job, options, {.answered = answer.receiver()});
    return answer.wait();
}

} // namespace irloom
