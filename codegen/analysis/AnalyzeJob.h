#pragma once

#include "codegen/worker/Channel.h"

namespace irloom {

struct AnalyzeJob {
    static constexpr std::string_view kind = "analyze";
    using Event = NoEvent;
    using Reply = NoEvent;
};

[[noreturn]] void perform(const AnalyzeJob& job, Channel& channel);

} // namespace irloom
