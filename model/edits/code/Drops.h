#pragma once

#include "model/catalogue/Palette.h"
#include "model/edits/surgery/Operand.h"
#include "model/journal/Edit.h"

#include <optional>

namespace irloom {

/// A pattern that branches splits the block, and what stood below `position` follows it.
struct DropPattern {
    Pattern pattern = Pattern::None;
    Position position;

    std::string label() const { return "Insert pattern"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

/// A call of an intrinsic, which is declared if need be.
struct DropIntrinsic {
    /// An `llvm::Intrinsic::ID`.
    unsigned intrinsic = 0;
    Position position;
    /// None for `usualOverloads`.
    std::optional<std::vector<llvm::Type*>> overloads;

    std::string label() const { return "Insert intrinsic"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

/// The edit that drops any kind of palette item.
Edit dropOf(const PaletteItem& item, Position position);

} // namespace irloom
