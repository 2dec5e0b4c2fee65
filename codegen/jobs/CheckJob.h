#pragma once

#include "codegen/jobs/Reading.h"

namespace irloom {

/// Finds the problems of a file.
struct CheckJob {
    static constexpr std::string_view kind = "check";
    using Event = NoEvent;
    using Reply = std::vector<Diagnostic>;

    /// Text or bitcode.
    std::string source;
    friend auto fieldsOf(CheckJob& self) { return std::tie(self.source); }
};

} // namespace irloom
