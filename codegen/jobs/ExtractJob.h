#pragma once

#include "codegen/jobs/Reading.h"

namespace irloom {

/// Cuts a module down to one function and declarations of all else, which is quick to read. The reply is its text, or
/// empty if the source has no such function.
struct ExtractJob {
    static constexpr std::string_view kind = "extract";
    using Event = NoEvent;
    using Reply = std::string;

    /// Text or bitcode.
    std::string source;
    std::string function;
    friend auto fieldsOf(ExtractJob& self) { return std::tie(self.source, self.function); }
};

} // namespace irloom
