#pragma once

#include "model/core/Snapshot.h"

namespace irloom {

/// One top-level item of a module as LLVM prints it, with a gap wherever it mentions another.
struct Definition {
    enum class Kind : std::uint8_t {
        /// Known by its name: a global, a comdat, named metadata, a property of the module.
        Named,
        /// An unnamed global or a private variable, whose number may shift.
        Numbered,
        /// A type or a node of metadata, which counts as part of whatever mentions it.
        Part,
    };

    Kind kind = Kind::Named;
    std::string name;
    std::string text;
    /// For each gap, the index of the definition that it mentions.
    std::vector<std::size_t> mentions;
    bool hasBody = false;
};

/// All that LLVM prints of a module, but for comments and `source_filename`. Attribute groups are written out where
/// they are used. It renames the module's types, and reorders what has no order.
std::vector<Definition> definitionsOf(Snapshot& snapshot);

} // namespace irloom
