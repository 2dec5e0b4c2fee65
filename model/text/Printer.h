#pragma once

#include "model/core/Snapshot.h"
#include "model/text/SourceMap.h"

namespace irloom {

/// A text, and where a module's parts stand in it.
struct MappedText {
    std::string text;
    SourceMap map;
};

enum class Purpose : std::uint8_t {
    Save,   ///< With irloom's directives.
    Export, ///< Without them.
};

/// The module as LLVM prints it, with the user's comments and with the named structs that nothing uses.
/// LLVM's `; preds` comments are left out: they follow the order of use lists, which undo does not keep.
MappedText printText(const Snapshot& snapshot, Purpose purpose = Purpose::Save);

} // namespace irloom
