#pragma once

#include "codegen/jobs/Protocol.h"
#include "codegen/jobs/Wire.h"
#include "codegen/linux/Processes.h"

namespace irloom {

/// The worker's end of the socket. It blocks, and ends the process when irloom is gone.
class Channel {
public:
    explicit Channel(int socket);

    Request receiveRequest();

    /// For a small event this allocates nothing, and is safe in a signal handler.
    template <class Event>
    void report(const Event& event) {
        sendValue(FrameKind::Event, event);
    }

    /// Starts the job's clock again.
    void setTimeLimit(std::chrono::milliseconds limit) { sendValue(FrameKind::TimeLimit, limit); }

    /// Ends the job and the process. Nothing is destroyed: that would only keep irloom waiting.
    template <class Job>
    [[noreturn]] void reply(const typename Job::Reply& reply) {
        finish(FrameKind::Reply, wire::encode(reply));
    }
    [[noreturn]] void finish(FrameKind kind, std::string_view payload);

    /// False in a process that the program being run has forked. Such a process sends nothing.
    bool isOwnProcess() const;

private:
    template <class T>
    void sendValue(FrameKind kind, const T& value) {
        wire::Writer writer;
        writer.write(value);
        send(kind, writer.bytes());
    }
    void send(FrameKind kind, std::string_view payload);
    std::string readExactly(std::size_t size);

    int m_socket;
    host::ProcessId m_process;
};

} // namespace irloom
