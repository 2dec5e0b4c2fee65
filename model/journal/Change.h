#pragma once

#include "model/core/Id.h"
#include "model/core/Location.h"

#include <algorithm>
#include <optional>
#include <vector>

namespace irloom {

/// What an edit, an undo or a redo changed.
struct Change {
    /// Each includes those before it.
    enum class Extent : std::uint8_t {
        Annotations, ///< Places or comments, and no IR.
        Bodies,      ///< The code of `functions`.
        Symbols,     ///< Globals, signatures or types, which any function may show.
        Module,      ///< The module is another one. Pointers into the old one are void.
    };

    Extent extent = Extent::Annotations;
    std::vector<FunctionId> functions;
    /// The globals that an edit added, changed or removed. Nothing if it reached further, as to a struct or the target.
    std::optional<std::vector<GlobalId>> globals;
    /// What the edit made or was about. It may be gone, as after a deletion or an undo.
    ValueId subject;
    /// What became of the text, in order. Nothing is known of that if the module is another one.
    std::vector<Splice> splices;

    bool touches(FunctionId function) const {
        return extent >= Extent::Symbols || std::ranges::find(functions, function) != functions.end();
    }
};

} // namespace irloom
