#include "views/prove/CounterexamplePin.h"

#include "codegen/jobs/OpenResult.h"
#include "views/prove/ProofSession.h"

namespace irloom {

namespace {

constexpr std::size_t mostPinnedOutput = 2000;

} // namespace

CounterexamplePin::CounterexamplePin(const ProofSession& session, WorkerPool& pool) : m_session(session), m_pool(pool) {
    connect(&session, &ProofSession::changed, this, [this] {
        if (!m_session.proof())
            m_runner.reset();
    });
}

void CounterexamplePin::start() {
    const std::optional<Proof>& proof = m_session.proof();
    if (!proof || !m_session.hasRunnableCounterexample())
        return;
    m_printed.clear();
    m_runner = std::make_unique<Runner>(m_pool);
    connect(m_runner.get(), &Runner::printed, this, [this](const QByteArray& bytes, Stream stream) {
        if (stream == Stream::Output)
            m_printed += bytes.toStdString();
    });
    connect(m_runner.get(), &Runner::finished, this,
            std::bind_front(&CounterexamplePin::take, this, Expectation{proof->target, proof->arguments}));
    m_runner->start(jobFor({proof->source, proof->arguments}, m_session.job().source),
                    {.limits = {.outputBytes = 2 * mostPinnedOutput, .clock = Clock::Processor}});
}

void CounterexamplePin::take(Expectation call, const RunResult& result) {
    m_runner.release()->deleteLater();
    if (result.outcome != Outcome::Returned || result.calledExit()) {
        Q_EMIT refused(tr("The original gives no result to pin. %1").arg(QString::fromStdString(result.message)));
        return;
    }
    // Where the original leaves its result open, the call need only return.
    if (!leavesResultOpen(result))
        call.result = result.value.value_or("");
    if (!m_printed.empty() && m_printed.size() <= mostPinnedOutput && !madeAChoice(result))
        call.prints = m_printed;
    Q_EMIT ready(call);
}

} // namespace irloom
