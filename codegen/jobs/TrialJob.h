#pragma once

#include "codegen/jobs/Reading.h"

namespace irloom {

struct Survived {
    /// Set if the input was bitcode.
    std::optional<std::string> disassembly;
    /// Set if the input is neither text nor sound bitcode.
    std::optional<Diagnostic> unreadable;
    /// As in `TrialResult`.
    std::optional<std::string> upgradedText;
    std::vector<Diagnostic> upgradeWarnings;
    friend auto fieldsOf(Survived& self) {
        return std::tie(self.disassembly, self.unreadable, self.upgradedText, self.upgradeWarnings);
    }
};

/// Comes ahead of the reply for a large text, so that the editor can parse it too while the trial goes on.
struct ParsedAsItIs {
    bool parsed = true;
    friend auto fieldsOf(ParsedAsItIs& self) { return std::tie(self.parsed); }
};

/// Does with an input what the editor will do with it: parse, verify and print. A reply shows that this is safe.
struct TrialJob {
    static constexpr std::string_view kind = "trial";
    using Event = ParsedAsItIs;
    using Reply = Survived;

    /// Text or bitcode.
    std::string source;
    friend auto fieldsOf(TrialJob& self) { return std::tie(self.source); }
};

} // namespace irloom
