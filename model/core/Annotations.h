#pragma once

#include "model/core/Id.h"

#include <string>
#include <unordered_map>
#include <vector>

namespace llvm {
class StructType;
} // namespace llvm

namespace irloom {

/// The user's comments on one thing, each with its `;`.
struct Comments {
    std::vector<std::string> above;
    std::string beside;

    bool empty() const { return above.empty() && beside.empty(); }
    std::vector<std::string> all() const {
        std::vector<std::string> lines = above;
        if (!beside.empty())
            lines.push_back(beside);
        return lines;
    }
    friend bool operator==(const Comments&, const Comments&) = default;
};

/// What a text holds and an `llvm::Module` does not.
struct Annotations {
    /// Of globals, blocks and instructions.
    std::unordered_map<ValueId, Comments> comments;

    std::unordered_map<BlockId, Place> places;
    /// What follows `; irloom:` on each line that is neither `place` nor our own `format`.
    std::vector<std::string> directives;

    /// The named structs, in the file's order. LLVM prints only those in use.
    std::vector<llvm::StructType*> structs;
    /// Whether the file has a `target datalayout`. If not, the module carries the `impliedLayout` of its triple.
    bool statesLayout = false;

    /// The `@N` of each unnamed global.
    std::unordered_map<GlobalId, unsigned> globalNumbers;
    /// The `%N` of each unnamed local that follows a gap. Any other has the number after that of the one before it.
    std::unordered_map<ValueId, unsigned> localNumbers;

    const Comments& commentsOn(ValueId owner) const {
        static const Comments none;
        const auto found = comments.find(owner);
        return found == comments.end() ? none : found->second;
    }
};

} // namespace irloom
