#pragma once

#include <QPointer>
#include <QThreadPool>

#include <deque>
#include <functional>

namespace irloom {

/// Reads and writes files in order, and the large ones on another thread. Destroying it waits for the work, and drops
/// what was to follow.
class DiskQueue : public QObject {
public:
    DiskQueue();

    /// `work` must own all that it touches. It runs before this returns if it is about few `bytes` and nothing is
    /// ahead of it. `then` gets its result on this thread.
    template <class Work, class Then>
    void run(std::size_t bytes, Work work, Then then) {
        const auto result = std::make_shared<std::invoke_result_t<Work>>();
        enqueue(
            bytes, [result, work = std::move(work)] { *result = work(); },
            [result, then = std::move(then)] { then(std::move(*result)); });
    }
    /// Calls `then` as soon as no work is left, which may be at once. It may destroy the queue.
    void whenIdle(std::function<void()> then);

private:
    void enqueue(std::size_t bytes, std::function<void()> work, std::function<void()> then);
    void finish(const std::function<void()>& then);

    std::size_t m_pending = 0;
    std::deque<std::function<void()>> m_waiting;
    QThreadPool m_thread;
};

} // namespace irloom
