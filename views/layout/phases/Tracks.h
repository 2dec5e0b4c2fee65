#pragma once

#include "views/layout/phases/Layers.h"

namespace irloom::layout {

/// Gives tracks to the links of one channel that bend, such that only those to one point run along each other.
/// Returns the bottom of the channel.
double placeTracks(const std::vector<Link*>& channel, double top, const Layers& layers);

} // namespace irloom::layout
