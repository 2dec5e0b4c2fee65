#pragma once

#include "codegen/jobs/ListingFields.h"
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

/// Comes ahead of the reply for a large text, so that the editor can follow the trial one stage behind.
struct TrialProgress {
    enum class Stage : std::uint8_t { Parsed, Listed, Checked };

    Stage done = Stage::Parsed;
    /// Of the function that the editor will show first.
    FunctionListing listing;
    friend auto fieldsOf(TrialProgress& self) { return std::tie(self.done, self.listing); }
};

/// Does with an input what the editor will do with it: parse, verify and print. A reply shows that this is safe.
struct TrialJob {
    static constexpr std::string_view kind = "trial";
    using Event = TrialProgress;
    using Reply = Survived;

    /// Text or bitcode.
    std::string source;
    friend auto fieldsOf(TrialJob& self) { return std::tie(self.source); }
};

} // namespace irloom
