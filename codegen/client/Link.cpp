#include "codegen/client/Link.h"

#include "codegen/jobs/Wire.h"
#include "codegen/linux/Streams.h"

#include <array>

namespace irloom {
Link::Link() {
    const std::optional<std::array<int, 2>> ends = host::socketPair();
    if (!ends)
        return;
    m_nearEnd = ends->front();
    m_farEnd = ends->back();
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
        host::closeSocket(m_nearEnd);
}

void Link::closeFarEnd() {
    if (m_farEnd >= 0)
        host::closeSocket(std::exchange(m_farEnd, -1));
}

void Link::send(FrameKind kind, std::string_view payload) {
    m_outgoing.append(QByteArrayView(wire::encode(FrameHeader{kind, static_cast<std::uint32_t>(payload.size())})));
    m_outgoing.append(QByteArrayView(payload));
    flush();
}

void Link::flush() {
    const std::string_view bytes(m_outgoing.constData(), m_outgoing.size());
    m_outgoing.remove(
        0, static_cast<qsizetype>(host::sendSome(m_nearEnd, bytes, host::Waiting::No).value_or(bytes.size())));
    m_writable.setEnabled(!m_outgoing.isEmpty());
}

void Link::receive() {
    std::array<char, 1 << 16> buffer;
    std::optional<std::size_t> count;
    while ((count = host::receiveSome(m_nearEnd, buffer, host::Waiting::No)) > 0U)
        m_incoming.append(buffer.data(), static_cast<qsizetype>(*count));
    m_readable.setEnabled(count.has_value());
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
