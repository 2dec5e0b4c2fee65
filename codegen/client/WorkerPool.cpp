#include "codegen/client/WorkerPool.h"

namespace irloom {
namespace {

/// A short job is over by then, and has not had to share the processor with the next worker's start.
constexpr std::chrono::milliseconds spareDelay{25};

} // namespace

WorkerPool::WorkerPool(QObject* parent) : QObject(parent) {}

void WorkerPool::keepOneAhead() {
    m_keepsOneAhead = true;
    startSpare();
}

void WorkerPool::startSpare() {
    if (!m_spare)
        m_spare = new Worker(Streams::Captured, Worker::Start::Ahead, this);
}

Worker& WorkerPool::takeWorker(Streams streams) {
    if (m_spare && !m_spare->isAlive())
        delete std::exchange(m_spare, nullptr);
    Worker* worker = m_spare && streams == Streams::Captured ? std::exchange(m_spare, nullptr)
                                                             : new Worker(streams, Worker::Start::Now, this);
    connect(worker, &Worker::ended, worker, &QObject::deleteLater);
    if (m_keepsOneAhead)
        QTimer::singleShot(spareDelay, this, &WorkerPool::startSpare);
    return *worker;
}

} // namespace irloom
