#pragma once

#include "tests/layout/Graphs.h"

namespace irloom::layout {

/// Each loop tests at its header, as an unoptimised `for` does.
inline Successors nestedLoops(Index depth) {
    Successors successors((2 * depth) + 1);
    for (Index level = 0; level < depth; ++level) {
        successors[level] = {level + 1 < depth ? level + 1 : depth + level, level > 0 ? depth + level - 1 : 2 * depth};
        successors[depth + level] = {level};
    }
    return successors;
}

/// One loop of `count` tests, each with an exit of its own. The exits meet in the last node.
inline Successors loopWithExits(Index count) {
    Successors successors((2 * count) + 1);
    for (Index test = 0; test < count; ++test) {
        successors[test] = {(test + 1) % count, count + test};
        successors[count + test] = {2 * count};
    }
    return successors;
}

} // namespace irloom::layout
