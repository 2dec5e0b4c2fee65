#pragma once

#include "model/text/splice/TextWriter.h"

namespace irloom {

/// Changes, adds and removes directives in the text, from the `directivesOf` the snapshot `before` to those that it
/// has now.
void updateDirectiveLines(const TextWriter& writer, const std::vector<std::string>& before);

} // namespace irloom
