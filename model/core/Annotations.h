#pragma once

#include "model/core/Id.h"

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

namespace llvm {
class MDNode;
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

/// The entry of a table of comments, which is empty if there is none.
template <class Table>
const Comments& commentsIn(const Table& table, const typename Table::key_type& key) {
    static const Comments none;
    const auto found = table.find(key);
    return found == table.end() ? none : found->second;
}

/// What a file holds and an `llvm::Module` does not.
struct Annotations {
    /// The comments that open and close the file.
    std::vector<std::string> header;
    std::vector<std::string> footer;
    std::unordered_map<ValueId, Comments> comments;
    /// The comments at a function's closing brace.
    std::unordered_map<FunctionId, Comments> closingComments;
    std::map<const llvm::MDNode*, Comments> metadataComments;
    /// The comments on other top-level lines, by `TopLevelItem::key`.
    std::map<std::string, Comments> itemComments;

    std::unordered_map<BlockId, Place> places;
    /// What follows `; irloom:` on each line that is neither `place` nor our own `format`.
    std::vector<std::string> directives;
    /// The named structs, in the file's order. LLVM prints only those in use.
    std::vector<llvm::StructType*> structs;
    /// Whether the file has a `target datalayout`. If not, the module carries the `impliedLayout` of its triple.
    bool statesLayout = false;

    const Comments& commentsOn(ValueId owner) const { return commentsIn(comments, owner); }
};

} // namespace irloom
