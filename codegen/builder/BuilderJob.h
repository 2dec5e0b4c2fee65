#pragma once

#include "codegen/worker/Channel.h"

namespace irloom {

struct BuilderJob {
    static constexpr std::string_view kind = "builder";
    using Event = NoEvent;
    using Reply = NoEvent;
};

[[noreturn]] void perform(const BuilderJob& job, Channel& channel);

} // namespace irloom
