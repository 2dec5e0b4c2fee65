#pragma once

#include <llvm/ADT/StringRef.h>

#include <optional>
#include <string>
#include <vector>

namespace irloom {

/// The name that a place in a line is in or just after: `%x`, `@g`, `!20`, `#0` or `$c`. A label gives its `%name`,
/// and the kind of an attachment its node. Empty if there is none. `offset` counts bytes.
std::string nameAt(llvm::StringRef line, std::size_t offset);

/// The lines on which a module-wide name stands, counted from 1.
struct Mentions {
    std::optional<unsigned> definition;
    std::vector<unsigned> uses;
};

/// For what only the text shows: metadata, attribute groups, types and comdats.
Mentions mentionsOf(llvm::StringRef name, llvm::StringRef text);

} // namespace irloom
