#pragma once

#include "codegen/client/Link.h"
#include "codegen/jobs/Wire.h"
#include "codegen/jobs/WorkerFailure.h"
#include "codegen/linux/Processes.h"

#include <QProcess>
#include <QTimer>

#include <optional>
#include <variant>

namespace irloom {

enum class Stream { Output, Error };

/// Where the standard streams of a worker lead.
enum class Streams {
    /// Input is given with the job, and all output is reported.
    Captured,
    /// Standard output is reported. The other two are irloom's own.
    OutputCaptured,
    /// All three are irloom's own.
    Shared,
};

/// One worker process, which does one job. It never blocks. WorkerPool is its typed face.
class Worker : public QObject {
    Q_OBJECT
public:
    /// The encoded reply, or why there is none.
    using Ending = std::variant<std::string, WorkerFailure>;
    /// One started ahead uses its idle time to warm up.
    enum class Start { Now, Ahead };

    Worker(Streams streams, Start start, QObject* parent);
    ~Worker() override;

    bool isAlive() const { return m_process.state() != QProcess::NotRunning; }
    void begin(const Request& request, std::string_view input);
    /// A further request, for a job that asks for more.
    void send(const Request& request) { m_link.send(FrameKind::Request, wire::encode(request)); }
    /// `ended` follows within a moment, whatever the process does.
    void cancel();

Q_SIGNALS:
    void printed(const QByteArray& bytes, irloom::Stream stream);
    /// Emitted once, when the limit on output is passed.
    void outputCut();
    void reported(const std::string& event);
    /// Emitted once, last, and never from within `begin` or `cancel`.
    void ended(const irloom::Worker::Ending& ending);

private:
    void connectProcess();
    void launch(Start start);
    void handleFrame(FrameKind kind, const std::string& payload);
    void startClock(std::chrono::milliseconds limit);
    void checkClock();
    std::chrono::milliseconds processorTime() const;
    void forwardOutput(QByteArray bytes, Stream stream);
    void terminate(WorkerFailure reason);
    void signalProcess(void (*signal)(host::ProcessId)) const;
    void processFinished(int code, QProcess::ExitStatus status);
    void settle(Ending ending);

    Streams m_streams;
    Link m_link;
    QProcess m_process;
    host::ProcessId m_processId = 0;
    QTimer m_clock;
    Clock m_counts = Clock::Wall;
    std::chrono::milliseconds m_timeLimit{};
    std::chrono::milliseconds m_processorTimeAtStart{};
    /// By stream, so that a flood on one does not cut the other.
    std::array<std::size_t, 2> m_outputLeft{};
    bool m_outputIsCut = false;
    std::optional<Ending> m_ending;
};

} // namespace irloom
