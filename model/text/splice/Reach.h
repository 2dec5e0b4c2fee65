#pragma once

#include "model/core/Id.h"

#include <map>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace llvm {
class Type;
}

namespace irloom {

/// Instructions that were moved on purpose.
using MovedIds = std::unordered_set<ValueId>;

/// What a change to a module may have reached.
struct Reach {
    /// Passes do not say what they touch.
    bool isEverything = false;
    /// The globals that were added, changed or removed, in no order.
    std::vector<GlobalId> globals;
    /// Whether the target or a struct has changed.
    bool includesModule = false;
    /// The names that globals and structs have after the change. Whatever mentions an earlier one is reached too.
    std::unordered_map<GlobalId, std::string> globalNames;
    std::map<const llvm::Type*, std::string> structNames;
    MovedIds moved;
};

} // namespace irloom
