#pragma once

#include "model/text/SourceMap.h"

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace irloom {

enum class Severity : std::uint8_t { Error, Warning, Note };

/// The kind of a problem. Its name is part of the command line's output, and so never changes.
enum class Code : std::uint8_t {
    Syntax,
    InvalidIr,
    InvalidDebugInfo,
    UnfinishedBlock,
    MissingOperand,
    Unreadable, ///< LLVM crashes, hangs or runs out of memory on the input, or it is not IR.
    TooLarge,
};

std::string_view nameOf(Severity severity);
std::string_view nameOf(Code code);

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
};

/// Gives each problem that has a subject its place in the mapped text.
void locate(std::span<Diagnostic> problems, const SourceMap& map);

bool hasErrors(std::span<const Diagnostic> problems);
/// Whether the problem is an open block or a hole.
bool isUnfinished(const Diagnostic& problem);

} // namespace irloom
