#pragma once

#include "model/core/SourceText.h"

namespace irloom {

/// The same as `itemFrom(text)`, but scans only the statements around those in which `text` differs from `former`.
TextItem recut(const TextItem& former, std::string text);

} // namespace irloom
