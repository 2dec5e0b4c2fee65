#pragma once

#include "model/listing/Listing.h"
#include "model/text/Scanner.h"

#include <optional>

namespace irloom {

/// A token of printed IR, and what it stands for.
struct MarkedToken {
    Token token;
    TokenKind kind = TokenKind::Plain;
    ValueId value;
    bool defines = false;
    std::optional<unsigned> operand;
    std::optional<unsigned> successor;
    bool isHidden = false;
    /// Stands in place of its text, unless it is empty.
    QString shownAs;
};

/// Colours by looks alone.
std::vector<MarkedToken> markUp(llvm::StringRef printed);

/// A row for each line that has tokens to show.
std::vector<Row> toRows(const std::vector<MarkedToken>& tokens);

} // namespace irloom
