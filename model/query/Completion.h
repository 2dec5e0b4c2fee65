#pragma once

#include "model/query/Choices.h"

namespace irloom {

struct Completion {
    /// Where in the line the word that is being typed starts.
    qsizetype start = 0;
    std::vector<Choice> choices;
};

/// What can come next in a line that is being typed at `position`, given the text up to the cursor: opcodes,
/// predicates, types, blocks, or the values that fit by type and dominance.
Completion complete(const Snapshot& snapshot, Position position, const QString& typed);

} // namespace irloom
