#pragma once

#include "codegen/jobs/ProveJob.h"
#include "codegen/worker/prove/encoding/Pair.h"

#include <functional>

namespace irloom::prove {

using Locator = std::function<Location(const llvm::Value&)>;

/// An input on which the two differ.
struct Counterexample {
    std::vector<std::string> arguments;
    /// What else it needs, to follow "and". Empty if it can be run as it is.
    std::string surroundings;
    /// Each follows the name of its function.
    std::string source;
    std::string target;
    Location culprit;
};

inline std::string onLine(Location place) {
    return place ? " on line " + std::to_string(place.line) : "";
}

} // namespace irloom::prove
