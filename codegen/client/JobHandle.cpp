#include "codegen/client/JobHandle.h"

#include "codegen/client/Worker.h"

#include <QPointer>

namespace irloom {

struct JobHandle::Tie : QObject {
    explicit Tie(Worker& tied) : worker(&tied) {}
    ~Tie() override { cancel(); }

    void cancel() const {
        if (worker)
            worker->cancel();
    }

    QPointer<Worker> worker;
};

JobHandle::JobHandle() = default;
JobHandle::JobHandle(Worker& worker) : m_tie(std::make_unique<Tie>(worker)) {}
JobHandle::JobHandle(JobHandle&&) noexcept = default;
JobHandle& JobHandle::operator=(JobHandle&&) noexcept = default;
JobHandle::~JobHandle() = default;

void JobHandle::cancel() {
    if (m_tie)
        m_tie->cancel();
}

void JobHandle::send(std::string command) {
    if (m_tie && m_tie->worker && m_tie->worker->isAlive())
        m_tie->worker->send({.job = std::move(command)});
}

const QObject* JobHandle::context() const {
    return m_tie.get();
}

} // namespace irloom
