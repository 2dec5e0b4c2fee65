#include "model/diagnostics/Diagnostic.h"

#include <algorithm>

namespace irloom {

std::string_view nameOf(Severity severity) {
    switch (severity) {
    case Severity::Error:
        return "error";
    case Severity::Warning:
        return "warning";
    case Severity::Note:
        return "note";
    }
    return {};
}

std::string_view nameOf(Code code) {
    switch (code) {
    case Code::Syntax:
        return "syntax";
    case Code::InvalidIr:
        return "invalid-ir";
    case Code::InvalidDebugInfo:
        return "invalid-debug-info";
    case Code::UnfinishedBlock:
        return "unfinished-block";
    case Code::MissingOperand:
        return "missing-operand";
    case Code::Unreadable:
        return "unreadable";
    case Code::TooLarge:
        return "too-large";
    }
    return {};
}

void locate(std::span<Diagnostic> problems, const SourceMap& map) {
    for (Diagnostic& problem : problems) {
        if (const Location location = map.locationOf(problem.subject))
            problem.location = location;
    }
}

bool hasErrors(std::span<const Diagnostic> problems) {
    return std::ranges::any_of(problems, [](const Diagnostic& problem) { return problem.severity == Severity::Error; });
}

bool isUnfinished(const Diagnostic& problem) {
    return problem.code == Code::UnfinishedBlock || problem.code == Code::MissingOperand;
}

} // namespace irloom
