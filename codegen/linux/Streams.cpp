#include "codegen/linux/Streams.h"

#include <llvm/Support/Errno.h>

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <climits>

namespace irloom::host {

namespace {

int flagsFor(Waiting waiting) {
    return waiting == Waiting::Yes ? 0 : MSG_DONTWAIT;
}

std::optional<std::size_t> movedBy(ssize_t result) {
    if (result > 0)
        return result;
    return result < 0 && errno == EAGAIN ? std::optional<std::size_t>(0) : std::nullopt;
}

} // namespace

std::optional<std::array<int, 2>> socketPair() {
    std::array<int, 2> ends{};
    return socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0 ? std::optional(ends) : std::nullopt;
}

void closeSocket(int socket) {
    close(socket);
}

int moveOutOfTheWay(int socket) {
    const int moved = fcntl(socket, F_DUPFD_CLOEXEC, 200);
    if (moved < 0)
        return socket;
    close(socket);
    return moved;
}

std::optional<std::size_t> sendSome(int socket, std::string_view bytes, Waiting waiting) {
    return movedBy(
        llvm::sys::RetryAfterSignal(-1, ::send, socket, bytes.data(), bytes.size(), flagsFor(waiting) | MSG_NOSIGNAL));
}

std::optional<std::size_t> receiveSome(int socket, std::span<char> room, Waiting waiting) {
    return movedBy(llvm::sys::RetryAfterSignal(-1, ::recv, socket, room.data(), room.size(), flagsFor(waiting)));
}

bool sendAll(int socket, std::string_view bytes) {
    while (!bytes.empty()) {
        const std::optional<std::size_t> count = sendSome(socket, bytes, Waiting::Yes);
        if (!count)
            return false;
        bytes.remove_prefix(*count);
    }
    return true;
}

std::optional<std::string> receiveExactly(int socket, std::size_t size) {
    std::string bytes(size, '\0');
    for (std::size_t done = 0; done < size;) {
        const std::optional<std::size_t> count = receiveSome(socket, std::span(bytes).subspan(done), Waiting::Yes);
        if (!count)
            return std::nullopt;
        done += *count;
    }
    return bytes;
}

bool awaitInput(std::chrono::milliseconds time) {
    pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
    return poll(&input, 1, static_cast<int>(std::min<std::int64_t>(time.count(), INT_MAX))) != 0;
}

std::size_t readInput(std::span<char> room) {
    return std::max<ssize_t>(0, read(STDIN_FILENO, room.data(), room.size()));
}

} // namespace irloom::host
