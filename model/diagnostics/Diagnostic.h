#pragma once

#include "model/core/SourceText.h"
#include "model/diagnostics/Code.h"
#include "model/journal/Edit.h"

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace irloom {

enum class Severity : std::uint8_t { Error, Warning, Note };

std::string_view nameOf(Severity severity);

/// Another place that a problem is about. Like the problem itself, it has a subject or a location.
struct Related {
    std::string message;
    ValueId subject;
    Location location;
};

/// Replaces bytes of the text that the problem was found in.
struct TextChange {
    std::size_t offset = 0;
    std::size_t length = 0;
    std::string replacement;
};

/// One way to mend a problem: an edit, or changes to the text. It holds for one revision of the document.
struct Repair {
    /// Short, for a button.
    std::string title;
    /// Whether it is the one right answer, which `check --fix` may apply unasked.
    bool isCertain = false;
    /// They do not overlap.
    std::vector<TextChange> changes;
    /// It does not cross from a worker.
    std::optional<Edit> edit;
};

struct Diagnostic {
    Severity severity = Severity::Error;
    Code code = Code::InvalidIr;
    /// A sentence for the user.
    std::string message;
    /// LLVM's own words, where it has any.
    std::string llvmMessage;
    /// The instruction, block or global at fault, if one is known.
    ValueId subject;
    /// The operand of `subject` at fault, as `OperandSlot` counts them.
    std::optional<unsigned> operand;
    /// Set for a problem of the text itself; `locate` sets it for one that has a subject.
    Location location;
    std::vector<Related> related;
    std::vector<Repair> repairs;
    /// Blocks to draw as a route, such as the one that reaches a use and skips its definition.
    std::vector<BlockId> path;
};

/// Gives each problem that has a subject its place in the mapped text.
void locate(std::span<Diagnostic> problems, const SourceMap& map);

bool hasErrors(std::span<const Diagnostic> problems);
/// Whether the problem is an open block or a hole.
bool isUnfinished(const Diagnostic& problem);

} // namespace irloom
