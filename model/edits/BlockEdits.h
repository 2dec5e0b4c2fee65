#pragma once

#include "model/journal/Edit.h"

#include <optional>

namespace irloom {

/// An open block at the end of a function.
struct AddBlock {
    FunctionId function;
    /// A number is added if it is taken. Empty leaves the block unnamed.
    std::string name = "block";
    std::optional<Place> place;

    std::string label() const { return "Add block"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

/// Pins blocks on the canvas. A block given no place goes back to the layout.
struct PlaceBlocks {
    std::vector<std::pair<BlockId, std::optional<Place>>> places;

    std::string label() const { return "Move block"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

} // namespace irloom
