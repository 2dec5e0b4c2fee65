#pragma once

#include "codegen/worker/channel/Channel.h"
#include "codegen/worker/channel/Perform.h"

namespace irloom {

/// Ties the worker's life to its parent's, and turns LLVM's fatal errors into messages.
void becomeWorker(Channel& channel);

void applyLimits(const Limits& limits);

template <class Job>
void serveIfOfKind(const Request& request, Channel& channel) {
    if (request.kind != Job::kind)
        return;
    if (const std::optional<Job> job = wire::decode<Job>(request.job))
        perform(*job, channel);
}

/// Waits for a request, does it if it is one of `Jobs`, and exits.
template <class... Jobs>
[[noreturn]] void serve(Channel& channel) {
    const Request request = channel.receiveRequest();
    applyLimits(request.limits);
    (serveIfOfKind<Jobs>(request, channel), ...);
    channel.finish(FrameKind::FatalError, "irloom-worker does not know the job '" + request.kind + "'");
}

} // namespace irloom
