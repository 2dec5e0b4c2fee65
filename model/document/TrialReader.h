#pragma once

#include "model/diagnostics/Diagnostic.h"

#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace irloom {

struct TrialResult {
    /// The text that was tried: the input, or its disassembly if that was bitcode.
    std::string text;
    bool wasBitcode = false;
    /// Why the editor must not hand `text` to LLVM: it crashes, hangs, passes a limit, or is unreadable bitcode.
    /// Text that merely does not parse or verify is safe.
    std::optional<Diagnostic> fatal;
    /// What `text` becomes when it is opened, if it has to be rewritten. It is as safe as `text`.
    std::optional<std::string> upgradedText;
    /// What was rewritten, at its place in `upgradedText`.
    std::vector<Diagnostic> upgradeWarnings;
};

/// Parses, verifies and prints input where a crash or a hang does no harm.
class TrialReader {
public:
    /// Destroying it cancels the trial, whose callback is then never called.
    class Trial {
    public:
        virtual ~Trial() = default;
    };

    virtual ~TrialReader() = default;

    /// Returns at once. `done` is called later from the event loop, and may destroy the trial.
    [[nodiscard]] virtual std::unique_ptr<Trial> tryReading(std::string bytes,
                                                            std::function<void(TrialResult)> done) = 0;
};

} // namespace irloom
