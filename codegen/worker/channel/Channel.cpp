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
    writeAll({reinterpret_cast<const char*>(&header), sizeof header});
    writeAll(payload);
}

void Channel::writeAll(std::string_view bytes) {
    while (!bytes.empty()) {
        const std::optional<std::size_t> count = host::sendSome(m_socket, bytes, host::Waiting::Yes);
        if (!count)
            std::_Exit(EXIT_FAILURE);
        bytes.remove_prefix(*count);
    }
}

std::string Channel::readExactly(std::size_t size) {
    std::string bytes(size, '\0');
    for (std::size_t done = 0; done < size;) {
        const std::optional<std::size_t> count =
            host::receiveSome(m_socket, std::span(bytes).subspan(done), host::Waiting::Yes);
        if (!count)
            std::_Exit(EXIT_FAILURE);
        done += *count;
    }
    return bytes;
}

} // namespace irloom
