#include "codegen/client/Worker.h"

#include "codegen/jobs/Wire.h"

#include <QCoreApplication>
#include <QDir>

#include <ctime>

namespace irloom {
namespace {

using Cause = WorkerFailure::Cause;

/// How long a process has to write out what its program printed, once it is told to end.
constexpr std::chrono::milliseconds gracePeriod{100};

QProcess::ProcessChannelMode outputModeOf(Streams streams) {
    if (streams == Streams::Captured)
        return QProcess::SeparateChannels;
    return streams == Streams::Shared ? QProcess::ForwardedChannels : QProcess::ForwardedErrorChannel;
}

/// In a build tree the worker is beside the program. Qt has resolved any symbolic link to the program.
QString workerPath() {
    const QDir programs(QCoreApplication::applicationDirPath());
    const QString beside = programs.filePath("irloom-worker");
    return QFile::exists(beside) ? beside : QDir::cleanPath(programs.filePath(IRLOOM_BIN_TO_WORKER "/irloom-worker"));
}

} // namespace

Worker::Worker(Streams streams, Start start, QObject* parent) : QObject(parent), m_streams(streams) {
    m_clock.setSingleShot(true);
    m_clock.setTimerType(Qt::PreciseTimer);
    m_clock.callOnTimeout(this, &Worker::checkClock);
    connect(&m_link, &Link::received, this, &Worker::handleFrame);
    connectProcess();
    launch(start);
}

Worker::~Worker() {
    m_process.disconnect(this);
    if (isAlive()) {
        signalProcess(host::killProcess);
        m_process.waitForFinished();
    }
}

void Worker::connectProcess() {
    connect(&m_process, &QProcess::readyReadStandardOutput, this,
            [this] { forwardOutput(m_process.readAllStandardOutput(), Stream::Output); });
    connect(&m_process, &QProcess::readyReadStandardError, this,
            [this] { forwardOutput(m_process.readAllStandardError(), Stream::Error); });
    connect(&m_process, &QProcess::finished, this, &Worker::processFinished);
    const auto reportFailedStart = [this](QProcess::ProcessError error) {
        if (error != QProcess::FailedToStart)
            return;
        const QString detail = m_process.program() + ": " + m_process.errorString();
        Q_EMIT ended(WorkerFailure{.cause = Cause::NotStarted, .detail = detail.toStdString()});
    };
    connect(&m_process, &QProcess::errorOccurred, this, reportFailedStart, Qt::QueuedConnection);
}

void Worker::launch(Start start) {
    const bool captured = m_streams == Streams::Captured;
    m_process.setProcessChannelMode(outputModeOf(m_streams));
    m_process.setInputChannelMode(captured ? QProcess::ManagedInputChannel : QProcess::ForwardedInputChannel);
    host::prepareWorker(m_process, m_link.farEnd(), captured);
    m_process.start(workerPath(), {QString::number(m_link.farEnd()), start == Start::Ahead ? "ahead" : "now"});
    m_processId = m_process.processId();
    m_link.closeFarEnd();
}

void Worker::begin(const Request& request, std::string_view input) {
    if (!isAlive())
        return;
    m_outputLeft.fill(request.limits.outputBytes);
    m_counts = request.limits.clock;
    m_link.send(FrameKind::Request, wire::encode(request));
    if (!input.empty())
        m_process.write(input.data(), std::ssize(input));
    m_process.closeWriteChannel();
    startClock(request.limits.time);
}

void Worker::cancel() {
    terminate({.cause = Cause::Cancelled});
}

void Worker::handleFrame(FrameKind kind, const std::string& payload) {
    switch (kind) {
    case FrameKind::Event:
        Q_EMIT reported(payload);
        break;
    case FrameKind::Reply:
        settle(payload);
        break;
    case FrameKind::TimeLimit:
        if (const auto limit = wire::decode<std::chrono::milliseconds>(payload))
            startClock(*limit);
        break;
    case FrameKind::FatalError:
        settle(WorkerFailure{.cause = Cause::FatalError, .detail = payload});
        break;
    case FrameKind::OutOfMemory:
        settle(WorkerFailure{.cause = Cause::MemoryLimit});
        break;
    case FrameKind::Request:
        break;
    }
}

std::chrono::milliseconds Worker::processorTime() const {
    return m_counts == Clock::Processor ? host::processorTimeOf(m_processId) : std::chrono::milliseconds();
}

void Worker::checkClock() {
    const std::chrono::milliseconds left = m_timeLimit - (processorTime() - m_processorTimeAtStart);
    if (m_counts == Clock::Processor && left.count() > 0)
        m_clock.start(std::max(left, gracePeriod));
    else
        terminate({.cause = Cause::TimeLimit, .time = m_timeLimit});
}

void Worker::startClock(std::chrono::milliseconds limit) {
    m_timeLimit = limit;
    m_processorTimeAtStart = processorTime();
    if (limit == noTimeLimit)
        m_clock.stop();
    else
        m_clock.start(limit);
}

void Worker::forwardOutput(QByteArray bytes, Stream stream) {
    std::size_t& left = m_outputLeft.at(static_cast<std::size_t>(stream));
    const bool passesLimit = std::cmp_greater(bytes.size(), left);
    if (passesLimit)
        bytes.truncate(static_cast<qsizetype>(left));
    left -= bytes.size();
    if (!bytes.isEmpty())
        Q_EMIT printed(bytes, stream);
    if (passesLimit && !std::exchange(m_outputIsCut, true))
        Q_EMIT outputCut();
}

void Worker::terminate(WorkerFailure reason) {
    settle(std::move(reason));
    signalProcess(host::askToEnd);
    QTimer::singleShot(gracePeriod, this, [this] { signalProcess(host::killProcess); });
}

void Worker::signalProcess(void (*signal)(host::ProcessId)) const {
    if (isAlive() && m_processId > 0)
        signal(m_processId);
}

void Worker::processFinished(int code, QProcess::ExitStatus status) {
    if (m_streams == Streams::Captured && m_processId > 0)
        host::killGroupOf(m_processId);
    m_link.receive();
    m_clock.stop();
    settle(WorkerFailure{.cause = status == QProcess::CrashExit ? Cause::Signal : Cause::Exited, .code = code});
    Q_EMIT ended(*m_ending);
}

/// The first ending counts. It is told when the process is gone, by which time all its output has been read.
void Worker::settle(Ending ending) {
    if (!m_ending)
        m_ending = std::move(ending);
}

} // namespace irloom
