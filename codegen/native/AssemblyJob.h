#pragma once

#include "codegen/worker/Channel.h"

namespace irloom {

struct AssemblyJob {
    static constexpr std::string_view kind = "assembly";
    using Event = NoEvent;
    using Reply = NoEvent;
};

[[noreturn]] void perform(const AssemblyJob& job, Channel& channel);

} // namespace irloom
