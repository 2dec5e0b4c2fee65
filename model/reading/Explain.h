#pragma once

#include "model/diagnostics/Diagnostic.h"

namespace irloom::syntax {

/// Explains why `text` does not parse, given the parser's own error. The errors behind that one follow, as far as
/// repairing a copy of the text uncovers them. There is at least one, and all places and repairs are in `text`.
std::vector<Diagnostic> explainErrors(const std::string& text, const Diagnostic& parserError);

/// Only the first of those, for which nothing is parsed again.
Diagnostic explainFirstError(const std::string& text, const Diagnostic& parserError);

} // namespace irloom::syntax
