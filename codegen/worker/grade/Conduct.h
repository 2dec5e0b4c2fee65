#pragma once

#include "codegen/jobs/RunJob.h"
#include "codegen/worker/channel/Channel.h"

#include <map>

namespace irloom {

/// All that a caller could notice of one call in the stepper.
struct Conduct {
    /// Nothing stands for a byte that is undefined or poison.
    using Bytes = std::vector<std::optional<std::uint8_t>>;
    struct Buffer {
        Bytes before;
        Bytes after;
    };

    RunResult result;
    std::string output;
    /// The arrays that were passed and the visible variables, but for those that hold pointers, by what a sentence
    /// calls them.
    std::map<std::string, Buffer> buffers;

    /// If the call is refused, that is the channel's reply.
    static Conduct of(const RunJob& job, Channel& channel);

    /// A clause on what this does that the reference does not allow. Both have returned.
    std::optional<std::string> departureFrom(const Conduct& reference) const;
};

} // namespace irloom
