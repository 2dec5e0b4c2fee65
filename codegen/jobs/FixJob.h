#pragma once

#include "codegen/jobs/Reading.h"

namespace irloom {

struct Fixed {
    /// Nothing if the input is not IR.
    std::optional<std::string> text;
    /// What is left, at its place in `text`.
    std::vector<Diagnostic> problems;
    /// What was mended, at its place in the source, each with only the repair that was applied.
    std::vector<Diagnostic> mended;
    friend auto fieldsOf(Fixed& self) { return std::tie(self.text, self.problems, self.mended); }
};

/// Upgrades a file, and applies certain repairs until none is left.
struct FixJob {
    static constexpr std::string_view kind = "fix";
    using Event = NoEvent;
    using Reply = Fixed;

    /// Text or bitcode.
    std::string source;
    friend auto fieldsOf(FixJob& self) { return std::tie(self.source); }
};

} // namespace irloom
