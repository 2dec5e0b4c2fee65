#pragma once

#include "model/text/splice/ItemMerge.h"
#include "model/text/splice/TextWriter.h"

namespace irloom {

/// What becomes of an unnamed value that stands where no number is free.
enum class Crowding : std::uint8_t {
    /// It gets a name, and no other line changes.
    Name,
    /// The values after it move up, as far as they must.
    Renumber,
};

/// Numbers the unnamed locals of a function, keeping the numbers of `before`. `item` is its text as it was.
void numberLocals(const TextWriter& writer, llvm::Function& function, const TextItem& item, const PrintedItem& before,
                  const MovedIds& moved, Crowding crowding);

/// Gives an unnamed global that has no number one. As numbers rise through a text, it gets a name if a numbered
/// global stands after `index`.
void numberGlobal(const TextWriter& writer, llvm::GlobalValue& global, std::size_t index);

} // namespace irloom
