#include "model/diagnostics/Diagnostic.h"

#include <algorithm>
#include <array>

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
    static constexpr std::array names{
#define IRLOOM_CODE(enumerator, name) name,
#include "model/diagnostics/ModuleCodes.def"
#include "model/diagnostics/TextCodes.def"
#undef IRLOOM_CODE
    };
    return names.at(static_cast<std::size_t>(code));
}

void locate(std::span<Diagnostic> problems, const SourceMap& map) {
    for (Diagnostic& problem : problems) {
        if (const Location location = map.locationOf(problem.subject))
            problem.location = location;
        for (Related& related : problem.related) {
            if (const Location location = map.locationOf(related.subject))
                related.location = location;
        }
    }
}

bool hasErrors(std::span<const Diagnostic> problems) {
    return std::ranges::any_of(problems, [](const Diagnostic& problem) { return problem.severity == Severity::Error; });
}

bool isUnfinished(const Diagnostic& problem) {
    return problem.code == Code::UnfinishedBlock || problem.code == Code::MissingOperand;
}

} // namespace irloom
