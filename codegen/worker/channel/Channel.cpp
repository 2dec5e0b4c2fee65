#include "codegen/worker/channel/Channel.h"

#include <llvm/Support/Errno.h>

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

namespace irloom {
namespace {

/// Leaves the low numbers to the program being run, which may close or overwrite them.
int moveOutOfTheWay(int descriptor) {
    const int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, 200);
    if (moved < 0)
        return descriptor;
    close(descriptor);
    return moved;
}

} // namespace

Channel::Channel(int socket) : m_socket(moveOutOfTheWay(socket)), m_process(getpid()) {}

Request Channel::receiveRequest() {
    const auto header = wire::decode<FrameHeader>(readExactly(sizeof(FrameHeader)));
    std::optional<Request> request = wire::decode<Request>(readExactly(header->size));
    if (!request)
        finish(FrameKind::FatalError, "irloom and irloom-worker are of different versions");
    return std::move(*request);
}

void Channel::finish(FrameKind kind, std::string_view payload) {
    send(kind, payload);
    _exit(EXIT_SUCCESS);
}

bool Channel::isOwnProcess() const {
    return getpid() == m_process;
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
        const ssize_t count =
            llvm::sys::RetryAfterSignal(-1, ::send, m_socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (count <= 0)
            _exit(EXIT_FAILURE);
        bytes.remove_prefix(count);
    }
}

std::string Channel::readExactly(std::size_t size) {
    std::string bytes(size, '\0');
    for (std::size_t done = 0; done < size;) {
        const ssize_t count = llvm::sys::RetryAfterSignal(-1, ::read, m_socket, bytes.data() + done, size - done);
        if (count <= 0)
            _exit(EXIT_FAILURE);
        done += count;
    }
    return bytes;
}

} // namespace irloom
