#pragma once

#include "codegen/jobs/ProofVerdict.h"
#include "views/theme/Theme.h"

#include <optional>

namespace irloom {

/// A sign and a word, such as "✓ Proved". No verdict stands for one that is being decided.
QString verdictLabel(std::optional<ProofVerdict> verdict);
QColor verdictColour(std::optional<ProofVerdict> verdict, const Theme& theme);
/// A sentence on what the verdict claims.
QString verdictMeaning(std::optional<ProofVerdict> verdict);

} // namespace irloom
