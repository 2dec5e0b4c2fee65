#pragma once

#include "model/listing/Listing.h"
#include "views/algorithms/Moment.h"
#include "views/canvas/decoration/Decoration.h"

#include <functional>

namespace irloom {

/// Adds what a trace draws on the graph: the step's lights, badges and crossed-out lines. Blocks keep room for badges
/// of that many characters, so that no step moves them. `moment` is asked at each painting.
void addLighting(Decoration& decoration, const FunctionListing& listing, std::size_t longestBadge, const Theme& theme,
                 std::function<std::optional<Moment>()> moment);

} // namespace irloom
