#include "codegen/worker/channel/Channel.h"

#include "codegen/linux/Streams.h"

namespace irloom {
Channel::Channel(int socket) : m_socket(host::moveOutOfTheWay(socket)), m_process(host::currentProcess()) {}

Request Channel::receiveRequest() {
    const auto header = wire::decode<FrameHeader>(readExactly(sizeof(FrameHeader)));
    std::optional<Request> request = wire::decode<Request>(readExactly(header->size));
    if (!request)
        finish(FrameKind::FatalError, "irloom and irloom-worker are of different versions");
    return std::move(*request);
}

void Channel::finish(FrameKind kind, std::string_view payload) {
    send(kind, payload);
    std::_Exit(EXIT_SUCCESS);
}

bool Channel::isOwnProcess() const {
    return host::currentProcess() == m_process;
}

void Channel::send(FrameKind kind, std::string_view payload) {
    if (!isOwnProcess())
        return;
    const FrameHeader header{kind, static_cast<std::uint32_t>(payload.size())};
    if (!host::sendAll(m_socket, {reinterpret_cast<const char*>(&header), sizeof header}) ||
        !host::sendAll(m_socket, payload))
        std::_Exit(EXIT_FAILURE);
}

std::string Channel::readExactly(std::size_t size) {
    std::optional<std::string> bytes = host::receiveExactly(m_socket, size);
    if (!bytes)
        std::_Exit(EXIT_FAILURE);
    return std::move(*bytes);
}

} // namespace irloom
