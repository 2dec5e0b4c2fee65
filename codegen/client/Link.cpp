#include "codegen/client/Link.h"

#include "codegen/jobs/Wire.h"

#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>

namespace irloom {
namespace {

bool mayTryAgain(ssize_t result) {
    return result < 0 && (errno == EAGAIN || errno == EINTR);
}

} // namespace

Link::Link() {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        return;
    m_nearEnd = ends[0];
    m_farEnd = ends[1];
    m_readable.setSocket(m_nearEnd);
    m_writable.setSocket(m_nearEnd);
    m_readable.setEnabled(true);
    connect(&m_readable, &QSocketNotifier::activated, this, &Link::receive);
    connect(&m_writable, &QSocketNotifier::activated, this, &Link::flush);
}

Link::~Link() {
    m_readable.setEnabled(false);
    m_writable.setEnabled(false);
    closeFarEnd();
    if (m_nearEnd >= 0)
        close(m_nearEnd);
}

void Link::closeFarEnd() {
    if (m_farEnd >= 0)
        close(std::exchange(m_farEnd, -1));
}

void Link::send(FrameKind kind, std::string_view payload) {
    m_outgoing.append(QByteArrayView(wire::encode(FrameHeader{kind, static_cast<std::uint32_t>(payload.size())})));
    m_outgoing.append(QByteArrayView(payload));
    flush();
}

void Link::flush() {
    const ssize_t count = ::send(m_nearEnd, m_outgoing.constData(), m_outgoing.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (count >= 0)
        m_outgoing.remove(0, count);
    else if (!mayTryAgain(count))
        m_outgoing.clear();
    m_writable.setEnabled(!m_outgoing.isEmpty());
}

void Link::receive() {
    std::array<char, 1 << 16> buffer;
    ssize_t count = 0;
    while ((count = recv(m_nearEnd, buffer.data(), buffer.size(), MSG_DONTWAIT)) > 0)
        m_incoming.append(buffer.data(), count);
    m_readable.setEnabled(mayTryAgain(count));
    deliverWholeFrames();
}

void Link::deliverWholeFrames() {
    for (;;) {
        const std::string_view bytes(m_incoming.constData(), m_incoming.size());
        const auto header = wire::decode<FrameHeader>(bytes.substr(0, sizeof(FrameHeader)));
        if (!header || bytes.size() - sizeof(FrameHeader) < header->size)
            return;
        const std::string payload(bytes.substr(sizeof(FrameHeader), header->size));
        m_incoming.remove(0, static_cast<qsizetype>(sizeof(FrameHeader) + payload.size()));
        Q_EMIT received(header->kind, payload);
    }
}

} // namespace irloom
