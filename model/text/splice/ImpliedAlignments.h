#pragma once

#include "model/text/splice/TextWriter.h"

namespace irloom {

/// What the parser takes the data layout to be.
std::string layoutOfText(const Snapshot& snapshot);

/// An instruction written without `align` has the alignment that the data layout gives its type. After a change of
/// layout, this makes the module say what the unchanged text now means.
void followImpliedAlignments(const TextWriter& writer);

} // namespace irloom
