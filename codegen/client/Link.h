#pragma once

#include "codegen/jobs/Protocol.h"

#include <QObject>
#include <QSocketNotifier>

#include <string_view>

namespace irloom {

/// irloom's end of the socket to a worker. It never blocks.
class Link : public QObject {
    Q_OBJECT
public:
    Link();
    ~Link() override;

    /// The end for the worker to inherit, or -1 if no socket could be made.
    int farEnd() const { return m_farEnd; }
    void closeFarEnd();

    void send(FrameKind kind, std::string_view payload);
    /// Delivers all that has arrived, without waiting for the event loop to notice it.
    void receive();

Q_SIGNALS:
    void received(irloom::FrameKind kind, const std::string& payload);

private:
    void flush();
    void deliverWholeFrames();

    int m_nearEnd = -1;
    int m_farEnd = -1;
    QSocketNotifier m_readable{QSocketNotifier::Read};
    QSocketNotifier m_writable{QSocketNotifier::Write};
    QByteArray m_incoming;
    QByteArray m_outgoing;
};

} // namespace irloom
