#pragma once

#include "codegen/client/PinnedCall.h"
#include "codegen/client/Runner.h"

#include <QObject>

namespace irloom {

class ProofSession;

/// Runs the source of a proof on its counterexample, to learn what the target is expected to do.
class CounterexamplePin : public QObject {
    Q_OBJECT

public:
    CounterexamplePin(const ProofSession& session, WorkerPool& pool);

    /// A signal follows, unless the proof is outdated first.
    void start();

Q_SIGNALS:
    void ready(const irloom::Expectation& expectation);
    void refused(const QString& reason);

private:
    void take(Expectation call, const RunResult& result);

    const ProofSession& m_session;
    WorkerPool& m_pool;
    std::unique_ptr<Runner> m_runner;
    std::string m_printed;
};

} // namespace irloom
