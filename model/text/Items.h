#pragma once

#include "model/core/SourceText.h"
#include "model/text/Outline.h"

namespace irloom {

/// A text that parses, cut into items and parts that have no ids yet.
struct Itemised {
    std::vector<TextItem> items;
    SourceText::Habits habits;
    unsigned firstFreeGroup = 0;
};

Itemised itemise(llvm::StringRef text);

/// For the text of one item, with any comments before and after it.
TextItem itemFrom(std::string text);

} // namespace irloom
