#include "app/files/DiskQueue.h"

namespace irloom {

namespace {

constexpr std::size_t mostBytesAtOnce = std::size_t{1} << 20;

} // namespace

DiskQueue::DiskQueue() {
    m_thread.setMaxThreadCount(1);
}

void DiskQueue::whenIdle(std::function<void()> then) {
    if (m_pending == 0)
        then();
    else
        m_waiting.push_back(std::move(then));
}

void DiskQueue::enqueue(std::size_t bytes, std::function<void()> work, std::function<void()> then) {
    if (m_pending == 0 && bytes <= mostBytesAtOnce) {
        work();
        return then();
    }
    ++m_pending;
    m_thread.start([this, work = std::move(work), then = std::move(then)] {
        work();
        QMetaObject::invokeMethod(this, [this, then] { finish(then); }, Qt::QueuedConnection);
    });
}

void DiskQueue::finish(const std::function<void()>& then) {
    const QPointer self(this);
    --m_pending;
    then();
    while (self && m_pending == 0 && !m_waiting.empty()) {
        const std::function<void()> next = std::move(m_waiting.front());
        m_waiting.pop_front();
        next();
    }
}

} // namespace irloom
