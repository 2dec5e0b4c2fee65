#pragma once

#include "model/text/splice/PrintedItem.h"
#include "model/text/splice/Reach.h"

namespace irloom {

/// The text of an item after a change. What prints alike `before` and `after` keeps its bytes, and comments outlive
/// their code. If `after` is empty, only such comments are left. Where two lines have swapped places, the one among
/// `moved` is taken to have moved. Those among `outdated` are written as they print.
std::string mergeItem(const TextItem& item, const PrintedItem& before, const PrintedItem& after,
                      const SourceText::Habits& habits, const MovedIds& moved, const MovedIds& outdated = {});

} // namespace irloom
